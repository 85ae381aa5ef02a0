import { useState, type ReactNode } from 'react';
import type { User } from '@/lib/directory/schemas';
import { Button } from '../ui/button';
import { ConfirmDialog } from '../ui/confirm-dialog';
import { SettingRow } from '../ui/setting-row';
import { useSaveUser } from './use-save-user';

export function StatusRow({ user }: { user: User }): ReactNode {
  const [open, setOpen] = useState(false);
  const save = useSaveUser(user.id, 'Saved');
  const label = user.active ? 'Deactivate' : 'Reactivate';
  const consequence = user.active
    ? 'The account and its tokens stop working at once. Its history stays.'
    : 'The account and its tokens work again.';
  return (
    <>
      <SettingRow
        title="Status"
        action={
          <Button variant={user.active ? 'danger' : 'secondary'} onClick={() => setOpen(true)}>
            {label}
          </Button>
        }
      >
        {user.active ? 'Active.' : 'Deactivated: every request is refused.'}
      </SettingRow>
      {open && (
        <ConfirmDialog
          danger={user.active}
          title={`${label} ${user.name}?`}
          description={consequence}
          confirmLabel={label}
          onConfirm={() => save.mutateAsync({ active: !user.active })}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
