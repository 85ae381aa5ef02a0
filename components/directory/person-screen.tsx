'use client';

import { isEqual, pickBy } from 'es-toolkit';
import { ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import { SYSTEM_ID } from '@/engine/actor';
import type { User } from '@/lib/directory/schemas';
import { queryString } from '../api/client';
import { useApiQuery } from '../api/use-api-query';
import { ButtonLink } from '../ui/button';
import { FormCard } from '../ui/form-card';
import { Notice } from '../ui/notice';
import { Page, Section } from '../ui/page';
import { SettingRows } from '../ui/setting-row';
import { Loaded } from '../ui/states';
import { userPath } from './paths';
import { IdentityRow, PasswordRow } from './sign-in-rows';
import { StatusRow } from './status-row';
import { TokensSection } from './tokens-section';
import { useSaveUser } from './use-save-user';
import { readUserFields, UserFieldInputs } from './user-fields';

function DetailsForm({ user }: { user: User }): ReactNode {
  const save = useSaveUser(user.id, 'Saved');
  // Only what was edited is sent, so that another admin's change to the rest is not undone.
  const submit = (form: FormData): void =>
    save.mutate(
      pickBy(readUserFields(form), (value, field) => !isEqual(value, user[field as keyof User])),
    );
  return (
    <FormCard submitLabel="Save" status={save} onSubmit={submit}>
      <UserFieldInputs
        key={JSON.stringify([user.name, user.email, user.access, user.groups])}
        user={user}
        error={save.error}
      />
    </FormCard>
  );
}

function Settings({ user }: { user: User }): ReactNode {
  if (user.id === SYSTEM_ID) {
    return (
      <Notice>
        Baton acts under this name when it fires a timer or moves a task by itself, and so does
        whoever calls the API with ADMIN_TOKEN. It can’t be changed.
      </Notice>
    );
  }
  return (
    <>
      {!user.active && <Notice tone="warning">This account is deactivated.</Notice>}
      <Section title="Details">
        <DetailsForm user={user} />
      </Section>
      <Section title="Signing in">
        <SettingRows>
          {user.kind === 'person' && <PasswordRow user={user} />}
          {user.singleSignOn && <IdentityRow user={user} />}
          <StatusRow user={user} />
        </SettingRows>
      </Section>
      <TokensSection
        userId={user.id}
        description={`A program with one of these acts as ${user.name}.`}
      />
    </>
  );
}

export function PersonScreen({ id }: { id: string }): ReactNode {
  const user = useApiQuery<User>(userPath(id));
  const isService = user.data?.kind === 'service';
  return (
    <Page
      narrow
      title={user.data?.name ?? id}
      description={isService ? `${id} · a service` : id}
      back={
        isService
          ? { href: '/admin/people?kind=service', label: 'Services' }
          : { href: '/admin/people', label: 'People' }
      }
      actions={
        <ButtonLink href={`/admin/audit${queryString({ actor: id })}`}>
          <ScrollText />
          Activity
        </ButtonLink>
      }
    >
      <Loaded query={user}>{(loaded) => <Settings user={loaded} />}</Loaded>
    </Page>
  );
}
