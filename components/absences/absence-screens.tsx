'use client';

import { CalendarOff, Plus } from 'lucide-react';
import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import type { Absence } from '@/lib/absences/schemas';
import { queryString } from '../api/client';
import { useMe } from '../api/use-me';
import { usePagedList } from '../api/use-paged-list';
import { Person } from '../ui/avatar';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { Page } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { EmptyState } from '../ui/states';
import type { Column } from '../ui/table';
import { Time } from '../ui/time';
import { AbsenceActions } from './absence-actions';
import { lastMoment } from './absence-dates';
import { AbsenceDialog } from './absence-dialog';

function Progress({
  absence: { userId, current, coveredTasks, heldTasks },
}: {
  absence: Absence;
}): ReactNode {
  const isManager = useMe().access !== 'worker';
  if (!current) return <Badge>Coming up</Badge>;
  const stuck = <Badge tone="warning">{heldTasks} could not move</Badge>;
  return (
    <div className="flex flex-wrap items-center gap-1">
      <Badge tone="success">{coveredTasks} covered</Badge>
      {heldTasks > 0 &&
        (isManager ? (
          <Link
            className="flex min-h-6 items-center"
            href={`/manage/attention${queryString({ holder: userId })}`}
          >
            {stuck}
          </Link>
        ) : (
          stuck
        ))}
    </div>
  );
}

const COLUMNS: Column<Absence>[] = [
  {
    header: 'Away',
    cell: ({ userId, userName }) => <Person name={userName ?? userId} />,
    className: 'whitespace-nowrap',
  },
  {
    header: 'Dates',
    className: 'whitespace-nowrap',
    cell: ({ startsAt, endsAt }) => (
      <>
        <Time value={startsAt} format="date" /> to <Time value={lastMoment(endsAt)} format="date" />
      </>
    ),
  },
  {
    header: 'Substitute',
    className: 'whitespace-nowrap',
    cell: ({ substitute, substituteName }) =>
      substitute ? (
        <Person name={substituteName ?? substitute} />
      ) : (
        <span className="text-muted">Nobody</span>
      ),
  },
  { header: 'Tasks', cell: (absence) => <Progress absence={absence} /> },
  {
    header: 'Actions',
    headerContent: null,
    className: 'w-0',
    cell: (absence) => <AbsenceActions absence={absence} />,
  },
];

function Absences({
  all,
  title,
  description,
}: {
  all: boolean;
  title: string;
  description: string;
}): ReactNode {
  const list = usePagedList<Absence>('/absences', { all }, { refetchInterval: 30_000 });
  const [adding, setAdding] = useState(false);
  return (
    <Page
      title={title}
      description={description}
      narrow={!all}
      actions={
        <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
          Add absence
        </Button>
      }
    >
      <PagedTable
        label="Absences"
        list={list}
        columns={COLUMNS}
        rowKey={({ id }) => id}
        empty={
          <EmptyState icon={CalendarOff} title="No absences">
            Add one for a holiday or an illness, and the work keeps moving.
          </EmptyState>
        }
      />
      {adding && <AbsenceDialog forOthers={all} onClose={() => setAdding(false)} />}
    </Page>
  );
}

export function CoverScreen(): ReactNode {
  return (
    <Absences
      all
      title="Cover"
      description="Who is away, and who has their tasks. Approving an absence lets the substitute have tasks that the model gave to somebody else."
    />
  );
}

export function OwnAbsenceScreen(): ReactNode {
  return (
    <Absences
      all={false}
      title="Absence"
      description="While you are away, your tasks go to your substitute. Those still open come back afterwards."
    />
  );
}
