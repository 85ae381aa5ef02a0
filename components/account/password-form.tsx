import type { ReactNode } from 'react';
import { fieldError } from '../api/api-error';
import { api } from '../api/client';
import { useApiMutation } from '../api/use-api-mutation';
import { NewPasswordField } from '../auth/new-password-field';
import { Field } from '../ui/field';
import { FormCard } from '../ui/form-card';
import { Input } from '../ui/input';

export function PasswordForm({ username }: { username: string }): ReactNode {
  const change = useApiMutation(
    (values: FormData) => api.put('/me/password', Object.fromEntries(values)),
    { success: 'Password changed', inlineError: true },
  );
  return (
    <FormCard
      submitLabel="Change password"
      status={change}
      onSubmit={(values, form) => change.mutate(values, { onSuccess: () => form.reset() })}
    >
      {/* Tells a password manager which entry to update. */}
      <input hidden readOnly autoComplete="username" value={username} />
      <Field label="Current password" error={fieldError(change.error, 'currentPassword')}>
        <Input name="currentPassword" type="password" required autoComplete="current-password" />
      </Field>
      <NewPasswordField label="New password" name="newPassword" error={change.error} />
    </FormCard>
  );
}
