import type { TaskHeader } from '@/lib/tasks/store/schemas';
import { api } from '@/components/client/api/client';
import type { ListPage } from '@/components/client/api/use-paged-list';
import type { TaskQuery } from './task-filters';

export const MOST_SELECTED = 5000;

/** The first `MOST_SELECTED` tasks of a list, and whether that is all of them. */
export async function fetchMatching(
  query: TaskQuery,
): Promise<{ tasks: TaskHeader[]; isAll: boolean }> {
  const tasks: TaskHeader[] = [];
  let cursor: string | null = null;
  do {
    const page: ListPage<TaskHeader> = await api.get('/tasks', { ...query, cursor, limit: 200 });
    tasks.push(...page.items);
    cursor = page.nextCursor;
  } while (cursor && tasks.length < MOST_SELECTED);
  return { tasks, isAll: !cursor };
}
