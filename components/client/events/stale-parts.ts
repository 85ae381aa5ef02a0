import type { QueryKey } from '@tanstack/react-query';
import type { LiveEvent } from './follow-stream';

/** The part of the cache that a query belongs to: `lists`, `task:7`, `instances` and so on. */
export function partOf([root, id]: QueryKey): string {
  if (root !== 'tasks') return String(root);
  if (typeof id === 'string') return /^\d+$/.test(id) ? `task:${id}` : 'lists';
  return (id as { query?: { view?: string } } | undefined)?.query?.view === 'all' ? 'all' : 'lists';
}

export const EVERY_TASK = 'task:*';

/** What an event puts out of date: `soon` is the person's own work, `later` is everybody's. */
export function staleParts({ name, taskId }: LiveEvent): { soon?: string[]; later?: string[] } {
  switch (name) {
    case 'message':
      return { soon: ['lists', `task:${taskId}`], later: ['all', 'notifications', 'cases'] };
    case 'other':
      return { soon: [`task:${taskId}`], later: ['all', 'cases'] };
    case 'started':
      return { soon: ['instances', 'cases'] };
    case 'notified':
      return { soon: ['notifications', 'instances', 'cases'] };
    case 'resync':
      return {
        soon: ['me', 'lists', 'all', EVERY_TASK, 'instances', 'cases', 'notifications', 'views'],
      };
    case 'dropped':
      return { soon: ['me'] };
    case 'alive':
      return {};
  }
}
