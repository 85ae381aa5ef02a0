'use client';

import { Layers, Plus, Trash2 } from 'lucide-react';
import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import type { Queue } from '@/lib/people/queues/schemas';
import { api, queryString } from '@/components/client/api/client';
import { useApiMutation } from '@/components/client/api/use-api-mutation';
import { usePagedList, type PagedList } from '@/components/client/api/use-paged-list';
import { useUrlState } from '@/components/client/api/use-url-state';
import { useNames } from '@/components/kit/widgets/use-names';
import { Badge } from '@/components/ui/badge';
import { Button, IconButton } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/kit/widgets/form-dialog';
import { Page } from '@/components/ui/page';
import { PagedTable } from '@/components/kit/widgets/paged-table';
import { EmptyState } from '@/components/ui/states';
import type { Column } from '@/components/ui/table';
import { UrlSearch } from '@/components/kit/widgets/url-search';
import { useMe } from '@/components/client/api/use-me';
import { QueueDialog } from './queue-dialog';

const SHOWN_MEMBERS = 6;

function NameCell({ id, name, active }: Queue): ReactNode {
  return (
    <div className="py-1 wrap-anywhere">
      <Link
        href={`/manage/tasks${queryString({ queue: id })}`}
        className="mr-2 font-medium hover:underline"
      >
        {name}
      </Link>
      {!active && <Badge>Inactive</Badge>}
      <p className="text-xs text-muted">{id}</p>
    </div>
  );
}

function membersCell(
  { everyone, groups, users }: Queue,
  names: Record<'group' | 'user', (id: string) => string>,
): ReactNode {
  if (everyone) return <Badge tone="accent">Everybody</Badge>;
  const members = [...groups, ...users];
  if (!members.length) return <Badge tone="warning">Nobody</Badge>;
  return (
    <div className="flex flex-wrap gap-1">
      {members.slice(0, SHOWN_MEMBERS).map((id, index) => (
        <Badge key={index} tone={index < groups.length ? 'info' : 'neutral'}>
          {index < groups.length ? names.group(id) : names.user(id)}
        </Badge>
      ))}
      {members.length > SHOWN_MEMBERS && (
        <span className="text-muted">and {members.length - SHOWN_MEMBERS} more</span>
      )}
    </div>
  );
}

export function QueuesScreen(): ReactNode {
  const [{ q }] = useUrlState();
  const isManager = useMe().manages === 'all';
  // Whoever manages a queue gets it with its members.
  const list = usePagedList('/queues', { q, managed: true }) as PagedList<Queue>;
  const [editing, setEditing] = useState<Queue | 'new' | null>(null);
  const [deleting, setDeleting] = useState<Queue | null>(null);
  const remove = useApiMutation(
    ({ id }: Queue) => api.delete(`/queues/${encodeURIComponent(id)}`),
    {
      invalidates: ['/queues', '/tasks'],
      success: 'Queue deleted',
      inlineError: true,
    },
  );
  const names = {
    group: useNames(
      list.items.flatMap(({ groups }) => groups.slice(0, SHOWN_MEMBERS)),
      '/groups',
    ),
    user: useNames(list.items.flatMap(({ users }) => users.slice(0, SHOWN_MEMBERS))),
  };
  const columns: Column<Queue>[] = [
    { header: 'Queue', cell: NameCell },
    { header: 'Members', cell: (queue) => membersCell(queue, names) },
    {
      header: 'Takes back untouched tasks',
      cell: ({ returnAfterMinutes }) =>
        returnAfterMinutes ? `After ${returnAfterMinutes} min` : 'Never',
      className: 'text-muted max-md:hidden',
    },
    {
      header: 'Actions',
      headerContent: null,
      className: 'w-0',
      cell: (queue) => (
        <div className="flex gap-1">
          <Button size="sm" aria-label={`Edit ${queue.name}`} onClick={() => setEditing(queue)}>
            Edit
          </Button>
          <IconButton
            icon={Trash2}
            size="sm"
            label={`Delete ${queue.name}`}
            onClick={() => setDeleting(queue)}
          />
        </div>
      ),
    },
  ];
  return (
    <Page
      title="Queues"
      description="A queue offers its tasks to its members, in order. The model still decides who is eligible."
      actions={
        isManager && (
          <Button variant="primary" icon={Plus} onClick={() => setEditing('new')}>
            Add queue
          </Button>
        )
      }
    >
      <div className="space-y-3">
        <UrlSearch label="Search queues" />
        <PagedTable
          label="Queues"
          list={list}
          columns={columns}
          rowKey={({ id }) => id}
          empty={
            <EmptyState icon={Layers} title="No queues found">
              {isManager
                ? 'Add one, then route tasks to it or name it in a model.'
                : 'An admin can give your team a queue.'}
            </EmptyState>
          }
        />
      </div>
      {editing && (
        <QueueDialog queue={editing === 'new' ? null : editing} onClose={() => setEditing(null)} />
      )}
      {deleting && (
        <ConfirmDialog
          danger
          title={`Delete “${deleting.name}”?`}
          description="It must have no open tasks. If a model still names it, that model’s new tasks are offered to nobody, and show under Needs attention."
          confirmLabel="Delete queue"
          onConfirm={() => remove.mutateAsync(deleting)}
          onClose={() => setDeleting(null)}
        />
      )}
    </Page>
  );
}
