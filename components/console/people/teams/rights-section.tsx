import { compact } from 'es-toolkit';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { ACCESS } from '@/components/account/credentials/access';
import type { Access } from '@/engine/base/actor';
import type { ExplainedRights } from '@/lib/people/access/schemas';
import { Loaded } from '@/components/ui/states';
import { Section } from '@/components/ui/page';
import { SettingRow, SettingRows } from '@/components/ui/setting-row';
import type { User } from '@/lib/people/directory/schemas';
import { queryString } from '@/components/client/api/client';
import { useApiQuery } from '@/components/client/api/use-api-query';
import { useNames } from '@/components/kit/widgets/use-names';
import { userPath } from '@/components/kit/navigation/paths';

const listed = (items: { name: string }[]): string =>
  new Intl.ListFormat('en-GB').format(items.map(({ name }) => name));

function TeamRow({ team }: { team: ExplainedRights['teams'][number] }): ReactNode {
  const { id, name, isNamed, through, processes, queues, groups } = team;
  const reasons = [
    isNamed && 'it names them',
    through.length > 0 && `they are in ${listed(through)}`,
  ];
  const work = [
    processes.length > 0 && `Processes: ${listed(processes)}, with what they call.`,
    queues.length > 0 && `Queues: ${listed(queues)}.`,
    groups.length > 0 && `Absences and standalone tasks of ${listed(groups)}.`,
  ];
  return (
    <SettingRow
      title={`The work of ${name}, without its data`}
      action={
        <Link
          href={`/admin/teams${queryString({ q: id })}`}
          className="shrink-0 link"
          aria-label={`The team ${name}`}
        >
          Team
        </Link>
      }
    >
      They lead it, because {compact(reasons).join(' and ')}.{' '}
      {compact(work).join(' ') || 'It has no work yet.'}
    </SettingRow>
  );
}

const BEYOND_OWN_WORK: Partial<Record<Access, string>> = {
  auditor: 'Every department’s work and the audit log, to read',
  manager: 'Every department’s work, without its data',
  admin: 'Everything, with its data',
};

/** What an account can reach, and why. */
export function RightsSection({ user }: { user: User }): ReactNode {
  const rights = useApiQuery(`${userPath(user.id)}/rights`);
  const groupName = useNames(user.groups, '/groups');
  const groups = user.groups.map((id) => ({ name: groupName(id) }));
  const beyond = BEYOND_OWN_WORK[user.access];
  const { label, means } = ACCESS[user.access];
  return (
    <Section
      title="What they can reach"
      description={user.active ? undefined : 'Nothing while the account is deactivated. Otherwise:'}
    >
      <Loaded query={rights}>
        {({ teams, queues }) => (
          <SettingRows>
            {user.kind === 'service' ? (
              <SettingRow title="Any process, to start, and any task’s header">
                Every service can. A token with scopes can do only what they allow.
              </SettingRow>
            ) : (
              <SettingRow title="Their own tasks, with their data">
                Those that they hold or created, and those offered to them
                {groups.length > 0 && ` or to ${listed(groups)}`}.
                {queues.length > 0 && ` They are a member of these queues: ${listed(queues)}.`}
              </SettingRow>
            )}
            {teams.map((team) => (
              <TeamRow key={team.id} team={team} />
            ))}
            {beyond && (
              <SettingRow title={beyond}>
                Their access is {label}. {means}
              </SettingRow>
            )}
          </SettingRows>
        )}
      </Loaded>
    </Section>
  );
}
