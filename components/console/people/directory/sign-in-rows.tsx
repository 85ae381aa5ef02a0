import { useState, type ReactNode } from 'react';
import type { User } from '@/lib/people/directory/schemas';
import { NewPasswordField } from '@/components/account/credentials/new-password-field';
import { Button } from '@/components/ui/button';
import { ConfirmDialog, FormDialog } from '@/components/kit/widgets/form-dialog';
import { SettingRow } from '@/components/ui/setting-row';
import { useSaveUser } from './use-save-user';

export function PasswordRow({ user }: { user: User }): ReactNode {
  const [open, setOpen] = useState(false);
  const save = useSaveUser(user.id, 'Password set');
  const label = user.hasPassword ? 'Reset password' : 'Set password';
  return (
    <>
      <SettingRow title="Password" action={<Button onClick={() => setOpen(true)}>{label}</Button>}>
        {user.hasPassword ? 'Signs in with a password.' : 'Has no password.'}
      </SettingRow>
      {open && (
        <FormDialog
          size="sm"
          title={label}
          description={`This signs ${user.name} out everywhere. Tell them the new password yourself.`}
          submitLabel={label}
          onSubmit={(form) => save.mutateAsync({ password: String(form.get('password')) })}
          onClose={() => setOpen(false)}
        >
          {(error) => <NewPasswordField label="New password" name="password" error={error} />}
        </FormDialog>
      )}
    </>
  );
}

export function IdentityRow({ user }: { user: User }): ReactNode {
  const [open, setOpen] = useState(false);
  const save = useSaveUser(user.id, 'Unlinked');
  return (
    <>
      <SettingRow
        title="Single sign-on"
        action={<Button onClick={() => setOpen(true)}>Unlink</Button>}
      >
        Linked to your identity provider, which updates the details at each sign-in.
      </SettingRow>
      {open && (
        <ConfirmDialog
          title={`Unlink ${user.name}?`}
          description="They are signed out. The next identity that signs in with this account’s verified email address is linked instead."
          confirmLabel="Unlink"
          onConfirm={() => save.mutateAsync({ singleSignOn: false })}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
