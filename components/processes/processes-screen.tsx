'use client';

import { Workflow } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ProcessSummary } from '@/lib/deployments/schemas';
import { usePagedList } from '../api/use-paged-list';
import { useUrlState } from '../api/use-url-state';
import { processPage } from '../console/pages';
import { QuietLink } from '../console/quiet-link';
import { Page, Section } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { EmptyState } from '../ui/states';
import type { Column } from '../ui/table';
import { Time } from '../ui/time';
import { UrlSearch } from '../ui/url-search';
import { DeployPanel } from './deploy-panel';
import { UpgradeNotices } from './upgrade-notices';

const COLUMNS: Column<ProcessSummary>[] = [
  {
    header: 'Process',
    className: 'max-w-0',
    cell: ({ id, name, documentation }) => (
      <QuietLink href={processPage(id)} className="group block py-0.5 hover:no-underline">
        <span className="block truncate font-medium group-hover:underline">{name}</span>
        <span className="block truncate text-xs text-muted">{documentation}</span>
      </QuietLink>
    ),
  },
  {
    header: 'Id',
    className: 'w-1/5 max-w-0 truncate max-md:hidden',
    cell: ({ id }) => <code className="text-xs text-muted">{id}</code>,
  },
  { header: 'Version', className: 'w-0 text-right', cell: ({ version }) => version },
  {
    header: 'Deployed',
    className: 'w-36 text-right whitespace-nowrap max-sm:hidden',
    cell: ({ deployedAt }) => <Time value={deployedAt} format="relative" className="text-muted" />,
  },
];

export function ProcessesScreen(): ReactNode {
  const [{ q }] = useUrlState();
  const list = usePagedList<ProcessSummary>('/processes', { all: true, q });
  const empty = (
    <EmptyState icon={Workflow} title={q ? 'No processes found' : 'Nothing is deployed yet'}>
      {q
        ? 'Try other words.'
        : 'Drop a BPMN file above, with the forms and decisions that it uses.'}
    </EmptyState>
  );
  return (
    <Page
      title="Processes"
      description="New instances use the latest version. Those under way finish on their own."
    >
      <UpgradeNotices />
      <DeployPanel />
      <Section title="Deployed" actions={<UrlSearch label="Search processes" />}>
        <PagedTable
          label="Processes"
          list={list}
          columns={COLUMNS}
          rowKey={({ id }) => id}
          empty={empty}
        />
      </Section>
    </Page>
  );
}
