import { sumBy } from 'es-toolkit';
import type { ReactNode } from 'react';
import { useApiQuery } from '@/components/client/api/use-api-query';
import { migrationPage, processPath } from '@/components/console/shared/pages';
import { ButtonLink } from '@/components/ui/button';
import { counted } from '@/components/ui/format-figures';
import { Notice } from '@/components/ui/notice';

/** Offers to migrate the cases that run on versions before `version`, if there are any. */
export function OlderCases({
  id,
  name,
  version,
}: {
  id: string;
  name: string;
  version: number;
}): ReactNode {
  const { data } = useApiQuery(`${processPath(id)}/running`);
  const older = data?.items.filter((one) => one.version < version) ?? [];
  const count = sumBy(older, ({ running }) => running);
  if (count === 0) return null;
  return (
    <Notice
      tone="info"
      action={
        <ButtonLink size="sm" href={migrationPage(id, { to: version })}>
          Migrate
        </ButtonLink>
      }
    >
      {counted(count, 'case')} of {name} still {count === 1 ? 'runs' : 'run'} on{' '}
      {older.length === 1 ? `version ${older[0]?.version}` : `${older.length} older versions`},
      without the changes of version {version}.
    </Notice>
  );
}
