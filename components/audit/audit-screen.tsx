'use client';

import { Download, ScrollText } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import type { AuditEntry } from '@/lib/audit/schemas';
import { apiUrl } from '../api/client';
import { usePagedList } from '../api/use-paged-list';
import { Person } from '../ui/avatar';
import { Badge } from '../ui/badge';
import { buttonClass } from '../ui/button';
import { Page } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { EmptyState } from '../ui/states';
import type { Column } from '../ui/table';
import { Time } from '../ui/time';
import { AuditFilters, useAuditFilters } from './audit-filters';
import { describeAction, describeDetail, describeSubject } from './describe-entry';

function Subject({ subject, subjectName }: AuditEntry): ReactNode {
  const { label, href } = describeSubject(subject);
  if (!href) return subjectName ?? label;
  return (
    <Link href={href} prefetch={false} className="link">
      {subjectName ?? label}
    </Link>
  );
}

const COLUMNS: Column<AuditEntry>[] = [
  {
    header: 'When',
    className: 'w-0 whitespace-nowrap',
    cell: ({ at }) => <Time value={at} className="text-muted" />,
  },
  {
    header: 'Who',
    className: 'max-w-52',
    cell: ({ actor, actorName }) => <Person name={actorName ?? actor} />,
  },
  {
    header: 'What',
    cell: ({ action, source }) => (
      <Badge tone={source === 'admin' ? 'accent' : 'neutral'}>{describeAction(action)}</Badge>
    ),
  },
  {
    header: 'Subject',
    className: 'min-w-48 wrap-anywhere',
    cell: (entry) => <Subject {...entry} />,
  },
  {
    header: 'Detail',
    className: 'w-1/4 min-w-48 wrap-anywhere',
    cell: ({ detail }) => <span className="text-muted">{describeDetail(detail)}</span>,
  },
];

export function AuditScreen(): ReactNode {
  const filters = useAuditFilters();
  const list = usePagedList<AuditEntry>('/audit', filters);
  const download = (
    <a href={apiUrl('/audit/export', filters)} download className={buttonClass()}>
      <Download />
      Export CSV
    </a>
  );
  const empty = (
    <EmptyState icon={ScrollText} title="Nothing found">
      Try other words, or a longer period.
    </EmptyState>
  );
  return (
    <Page
      title="Audit log"
      description="What happened to tasks and what admins did, newest first."
      actions={download}
    >
      <div className="space-y-3">
        <AuditFilters />
        <PagedTable
          label="Audit log"
          list={list}
          columns={COLUMNS}
          rowKey={({ source, id }) => `${source} ${id}`}
          empty={empty}
        />
      </div>
    </Page>
  );
}
