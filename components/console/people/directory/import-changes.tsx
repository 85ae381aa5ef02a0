import type { ReactNode } from 'react';
import type { ImportPreview, User } from '@/lib/people/directory/schemas';
import { Badge } from '@/components/ui/badge';
import { Notice } from '@/components/ui/notice';
import { Table, type Column } from '@/components/ui/table';
import { ACCESS } from '@/components/account/credentials/access';

type Change = ImportPreview['changes'][number];

function compared(header: string, read: (user: User) => string | null): Column<Change> {
  function cell({ before, after }: Change): ReactNode {
    if (!before) return read(after);
    if (read(before) === read(after)) return <span className="text-muted">{read(after)}</span>;
    return (
      <>
        <del className="mr-1.5 text-muted empty:hidden">{read(before)}</del>
        <ins className="font-medium no-underline">{read(after) || 'None'}</ins>
      </>
    );
  }
  return { header, cell };
}

const COLUMNS: Column<Change>[] = [
  {
    header: 'Change',
    className: 'w-0',
    cell: ({ before }) => (
      <Badge tone={before ? 'info' : 'success'}>{before ? 'Changed' : 'New'}</Badge>
    ),
  },
  { header: 'Username', cell: ({ after }) => after.id },
  compared('Name', ({ name }) => name),
  compared('Email', ({ email }) => email),
  compared('Access', ({ access }) => ACCESS[access].label),
  compared('Groups', ({ groups }) => groups.join(', ')),
];

/** Shown only where somebody has them. */
const OPTIONAL: Record<string, (user: User) => string | null> = {
  'Line manager': ({ manager }) => manager,
  Attributes: ({ attributes }) =>
    Object.entries(attributes)
      .map(([name, value]) => `${name}: ${value}`)
      .sort()
      .join(', '),
};

export function ImportChanges({
  preview,
  total,
}: {
  preview: ImportPreview;
  total: number;
}): ReactNode {
  const { ignoredColumns, newGroups, changes } = preview;
  const more = Object.entries(OPTIONAL)
    .filter(([, read]) =>
      changes.some(({ before, after }) => read(after) || (before && read(before))),
    )
    .map(([header, read]) => compared(header, read));
  return (
    <>
      {ignoredColumns.length > 0 && (
        <Notice tone="warning">These columns are not imported: {ignoredColumns.join(', ')}.</Notice>
      )}
      {newGroups.length > 0 && (
        <Notice tone="info">These groups will be created: {newGroups.join(', ')}.</Notice>
      )}
      {changes.length > 0 && (
        <Table
          label="Changes"
          columns={[...COLUMNS, ...more]}
          rows={changes}
          rowKey={({ after }) => after.id}
        />
      )}
      {total > changes.length && (
        <p className="text-center text-muted">And {total - changes.length} more.</p>
      )}
    </>
  );
}
