'use client';

import { Layers } from 'lucide-react';
import type { ReactNode } from 'react';
import type { BatchFailure, BatchHeader } from '@/lib/processes/instances/batches/schemas';
import { usePagedList } from '@/components/client/api/use-paged-list';
import { batchPage, instancePage, LIVE } from '@/components/console/shared/pages';
import { QuietLink } from '@/components/console/shared/quiet-link';
import { PagedTable } from '@/components/kit/widgets/paged-table';
import { Time } from '@/components/kit/widgets/time';
import { Page, Section } from '@/components/ui/page';
import { EmptyState, Loaded } from '@/components/ui/states';
import type { Column } from '@/components/ui/table';
import { BatchProgress, summaryOf, useBatch } from './batch-progress';
import { COMMANDS } from './words';

function titleOf({ command, processId, request: { version, from, to } }: BatchHeader): string {
  const where = { migrate: ` to version ${version}`, move: ` from ${from} to ${to}` }[
    command as string
  ];
  return `${COMMANDS[command].verb} ${processId ?? 'selected cases'}${where ?? ''}`;
}

const BATCH_COLUMNS: Column<BatchHeader>[] = [
  {
    header: 'Batch',
    className: 'w-1/2 max-w-0',
    cell: (batch) => (
      <QuietLink href={batchPage(batch.id)} className="block py-0.5">
        <span className="block truncate font-medium">{titleOf(batch)}</span>
        <span className="block truncate text-xs text-muted">{batch.reason}</span>
      </QuietLink>
    ),
  },
  { header: 'Result', cell: summaryOf },
  {
    header: 'By',
    className: 'max-md:hidden',
    cell: (batch) => batch.createdByName ?? batch.createdBy,
  },
  {
    header: 'Begun',
    className: 'w-0 whitespace-nowrap max-sm:hidden',
    cell: ({ createdAt }) => <Time value={createdAt} format="relative" className="text-muted" />,
  },
];

export function BatchesScreen(): ReactNode {
  return (
    <Page
      back={{ href: '/manage/instances', label: 'Instances' }}
      title="Batches"
      description="Changes to many cases at once, from the last 90 days."
    >
      <PagedTable
        label="Batches"
        list={usePagedList('/batches', {}, LIVE)}
        columns={BATCH_COLUMNS}
        rowKey={({ id }) => id}
        empty={
          <EmptyState icon={Layers} title="No batches yet">
            Select some instances or incidents, or migrate a process.
          </EmptyState>
        }
      />
    </Page>
  );
}

const FAILURE_COLUMNS: Column<BatchFailure>[] = [
  {
    header: 'Case',
    className: 'w-1/5 wrap-anywhere',
    cell: ({ instanceId, businessKey }) => (
      <QuietLink href={instancePage(instanceId)} className="block py-0.5 font-medium">
        {businessKey ?? `#${instanceId}`}
      </QuietLink>
    ),
  },
  { header: 'Cause', className: 'wrap-anywhere', cell: ({ cause }) => cause },
];

function Failures({ id }: { id: string }): ReactNode {
  return (
    <Section title="Cases that failed">
      <PagedTable
        label="Cases that failed"
        list={usePagedList(`/batches/${id}/failures`, {}, LIVE)}
        columns={FAILURE_COLUMNS}
        rowKey={({ instanceId }) => instanceId}
        empty={null}
      />
    </Section>
  );
}

export function BatchScreen({ id }: { id: string }): ReactNode {
  const query = useBatch(id);
  return (
    <Page
      back={{ href: '/admin/batches', label: 'Batches' }}
      title={query.data ? titleOf(query.data) : 'Batch'}
      description={query.data?.reason}
    >
      <Loaded query={query}>
        {(batch) => (
          <>
            <BatchProgress batch={batch} />
            {batch.failed > 0 && <Failures id={batch.id} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}
