import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import type { User } from '@/lib/directory/schemas';
import { fieldError } from '../api/api-error';
import { api } from '../api/client';
import { useApiMutation } from '../api/use-api-mutation';
import { NewPasswordField } from '../auth/new-password-field';
import { Field } from '../ui/field';
import { FormDialog } from '../ui/form-dialog';
import { Input } from '../ui/input';
import { DIRECTORY_PATHS, personPage } from './paths';
import { readUserFields, UserFieldInputs } from './user-fields';

export function NewUserDialog({
  kind,
  onClose,
}: {
  kind: User['kind'];
  onClose: () => void;
}): ReactNode {
  const router = useRouter();
  const create = useApiMutation(
    (form: FormData) =>
      api.post<User>('/users', {
        ...readUserFields(form),
        kind,
        id: form.get('id'),
        password: form.get('password') || undefined,
      }),
    { invalidates: DIRECTORY_PATHS, success: ({ name }) => `${name} added`, inlineError: true },
  );
  return (
    <FormDialog
      title={`Add ${kind}`}
      submitLabel={`Add ${kind}`}
      onClose={onClose}
      onSubmit={async (form) => router.push(personPage((await create.mutateAsync(form)).id))}
    >
      <Field
        label="Username"
        hint="Process models and the history use it. It can’t be changed."
        error={fieldError(create.error, 'id')}
      >
        <Input name="id" required autoComplete="off" autoCapitalize="none" spellCheck={false} />
      </Field>
      <UserFieldInputs user={{ kind }} error={create.error} />
      {kind === 'person' && (
        <NewPasswordField
          label="Password (optional)"
          name="password"
          required={false}
          error={create.error}
        />
      )}
    </FormDialog>
  );
}
