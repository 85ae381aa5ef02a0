import { useState } from 'react';
import type { TaskHeader } from '@/lib/tasks/store/schemas';
import { api } from '@/components/client/api/client';
import {
  useWatchedRows,
  type ListPage,
  type PagedList,
} from '@/components/client/api/use-paged-list';
import type { TaskQuery } from './task-filters';

export const MOST_SELECTED = 5000;

export interface Selection {
  tasks: TaskHeader[];
  has: (task: TaskHeader) => boolean;
  set: (tasks: TaskHeader[]) => void;
  toggle: (tasks: TaskHeader[], isOn: boolean) => void;
  /** Lets go of all but these. */
  keep: (ids: string[]) => void;
}

const byId = (tasks: TaskHeader[]): Map<string, TaskHeader> =>
  new Map(tasks.map((task) => [task.id, task]));

/** The selected tasks as `now` has them. The others have left, unless it has more pages. */
export function stillSelected(
  selected: TaskHeader[],
  now: TaskHeader[],
  hasMore: boolean,
): TaskHeader[] {
  const listed = byId(now);
  return selected.flatMap((task) => listed.get(task.id) ?? (hasMore ? task : []));
}

/** Other filters empty it and a task that leaves the list is let go, so nothing is moved unseen. */
export function useSelection(filters: TaskQuery, list: PagedList<TaskHeader>): Selection {
  const key = JSON.stringify(filters);
  const { items, hasNextPage, isPlaceholderData } = list;
  const [state, setState] = useState({ key, items, tasks: [] as TaskHeader[] });
  if (state.key !== key) setState({ key, items, tasks: [] });
  else if (state.items !== items && !isPlaceholderData) {
    // Ticks on rows that were all in sight stay in sight.
    const wasInSight = stillSelected(state.tasks, state.items, false).length === state.tasks.length;
    setState({ key, items, tasks: stillSelected(state.tasks, items, hasNextPage && !wasInSight) });
  }

  const { tasks } = state;
  const selected = byId(tasks);
  useWatchedRows(list, [...selected.keys()]);
  const set: Selection['set'] = (chosen) =>
    setState((now) => (now.key === key ? { ...now, tasks: chosen } : now));
  return {
    tasks,
    has: ({ id }) => selected.has(id),
    set,
    toggle(some, isOn) {
      const toggled = byId(some);
      set([...tasks.filter(({ id }) => !toggled.has(id)), ...(isOn ? some : [])]);
    },
    keep(ids) {
      const kept = new Set(ids);
      setState((now) => ({ ...now, tasks: now.tasks.filter(({ id }) => kept.has(id)) }));
    },
  };
}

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
