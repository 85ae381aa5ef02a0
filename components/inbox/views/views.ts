import {
  AlarmClock,
  CircleCheck,
  Hand,
  Inbox,
  Layers,
  PenLine,
  Send,
  Siren,
  type LucideIcon,
} from 'lucide-react';
import type { View } from '@/lib/tasks/store/request-schemas';
import type { TaskCounts } from '@/lib/tasks/store/schemas';
import { queryString } from '@/components/client/api/client';

export type ViewId = Exclude<View, 'all'> | 'started';

interface ViewInfo {
  label: string;
  icon: LucideIcon;
  /** A title and a hint, for when it has no rows. */
  empty: [string, string];
}

export const VIEWS: Record<ViewId, ViewInfo> = {
  mine: {
    label: 'Mine',
    icon: Inbox,
    empty: ['You’re all caught up', 'Tasks that you claim, or are given, are kept here.'],
  },
  offered: {
    label: 'Offered',
    icon: Hand,
    empty: ['Nothing on offer', 'Tasks that you could claim appear here as they arrive.'],
  },
  available: {
    label: 'Available',
    icon: Hand,
    empty: ['Nothing to claim', 'Offered and queued tasks appear here as they arrive.'],
  },
  queued: {
    label: 'Queues',
    icon: Layers,
    empty: ['Nothing is waiting', 'Tasks appear here as they join the queue.'],
  },
  escalated: {
    label: 'Escalated',
    icon: Siren,
    empty: ['Nothing is escalated', 'Late tasks that need your decision appear here.'],
  },
  snoozed: {
    label: 'Snoozed',
    icon: AlarmClock,
    empty: ['Nothing is snoozed', 'Snooze a task of yours and it waits here until its time.'],
  },
  done: {
    label: 'Done',
    icon: CircleCheck,
    empty: ['Nothing completed yet', 'Tasks that you complete stay here, with what you submitted.'],
  },
  started: {
    label: 'Started by me',
    icon: Send,
    empty: ['You haven’t started anything', 'Start a process, and follow its steps here.'],
  },
  created: {
    label: 'Created by me',
    icon: PenLine,
    empty: [
      'No tasks of your making',
      'Create a task for yourself, a colleague, a role or a queue.',
    ],
  },
};

/** A list of the inbox, as the sidebar and the palette offer it. */
export interface Place {
  view: ViewId;
  queue?: string;
  label: string;
  icon: LucideIcon;
  href: string;
  count?: string;
}

/** Counting stops at `cap`, so reaching it means "at least". */
function formatCount(count: number | undefined, cap: number): string | undefined {
  if (!count) return undefined;
  return count >= cap ? `${cap - 1}+` : String(count);
}

export function viewPlaces(counts: TaskCounts | undefined): Place[] {
  const place = (view: ViewId, count?: number): Place => ({
    view,
    label: VIEWS[view].label,
    icon: VIEWS[view].icon,
    href: view === 'mine' ? '/' : `/?view=${view}`,
    count: counts && formatCount(count, counts.cap),
  });
  return [
    place('mine', counts?.mine),
    place('offered', counts?.offered),
    ...(counts?.escalated ? [place('escalated', counts.escalated)] : []),
    place('snoozed', counts?.snoozed),
    place('done'),
    place('started'),
    place('created', counts?.created),
  ];
}

export function queuePlaces(counts: TaskCounts | undefined): Place[] {
  if (!counts) return [];
  return counts.queues.map(({ id, name, count }) => ({
    view: 'queued',
    queue: id,
    label: name,
    icon: VIEWS.queued.icon,
    href: `/${queryString({ view: 'queued', queue: id })}`,
    count: formatCount(count, counts.cap),
  }));
}
