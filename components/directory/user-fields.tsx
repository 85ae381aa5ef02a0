import { useState, type ReactNode } from 'react';
import type { Access } from '@/engine/actor';
import { normaliseId } from '@/engine/ids';
import type { User, UserFields } from '@/lib/directory/schemas';
import { fieldError } from '../api/api-error';
import { Field } from '../ui/field';
import { Input, Select } from '../ui/input';
import { GROUPS } from '../ui/picker-sources';
import type { Named } from '../ui/search-list';
import { MultiPicker, type PickerSource } from '../ui/search-picker';
import { ACCESS, AccessOptions } from './access';

const GROUPS_OR_NEW: PickerSource = {
  ...GROUPS,
  extraItems: (text, found) =>
    text && found.length === 0 ? [{ id: text, name: `${normaliseId(text)} (new group)` }] : [],
};

export function readUserFields(form: FormData): UserFields {
  return {
    name: String(form.get('name')),
    email: String(form.get('email') ?? '') || null,
    access: form.get('access') as Access,
    groups: form.getAll('groups').map(String),
  };
}

interface UserFieldsProps {
  user: Pick<User, 'kind'> & Partial<User>;
  error: Error | null;
}

/** What creating and editing an account share. `readUserFields` reads them back. */
export function UserFieldInputs({ user, error }: UserFieldsProps): ReactNode {
  const [access, setAccess] = useState(user.access ?? 'worker');
  const [groups, setGroups] = useState<Named[]>(
    user.groups?.map((id) => ({ id, name: null })) ?? [],
  );
  const isPerson = user.kind === 'person';
  const groupError = groups.map((_, index) => fieldError(error, `groups.${index}`)).find(Boolean);
  return (
    <>
      <Field label="Name" error={fieldError(error, 'name')}>
        <Input name="name" required defaultValue={user.name} autoComplete="off" />
      </Field>
      {isPerson && (
        <Field label="Email" error={fieldError(error, 'email')}>
          <Input
            name="email"
            inputMode="email"
            defaultValue={user.email ?? ''}
            autoComplete="off"
          />
        </Field>
      )}
      <Field
        label="Access"
        hint={isPerson ? ACCESS[access].means : 'Job workers and deployments need admin access.'}
        error={fieldError(error, 'access')}
      >
        <Select
          name="access"
          value={access}
          onChange={(event) => setAccess(event.target.value as Access)}
        >
          <AccessOptions />
        </Select>
      </Field>
      <Field label="Groups" error={groupError}>
        <MultiPicker source={GROUPS_OR_NEW} value={groups} onChange={setGroups} />
      </Field>
      {groups.map(({ id }) => (
        <input key={id} type="hidden" name="groups" value={id} />
      ))}
    </>
  );
}
