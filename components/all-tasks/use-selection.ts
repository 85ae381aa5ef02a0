import { useState } from 'react';
import type { TaskHeader } from '@/lib/tasks/schemas';
import { api, type Query } from '../api/client';
import type { ListPage } from '../api/use-paged-list';

export const MOST_SELECTED = 5000;

export interface Selection {
  tasks: TaskHeader[];
  has: (task: TaskHeader) => boolean;
  set: (tasks: TaskHeader[]) => void;
  toggle: (tasks: TaskHeader[], isOn: boolean) => void;
}

/** It outlasts paging and sorting. Other filters empty it, so that nothing out of sight is moved. */
export function useSelection(filters: Query): Selection {
  const key = JSON.stringify(filters);
  const [state, setState] = useState({ key, tasks: [] as TaskHeader[] });
  if (state.key !== key) setState({ key, tasks: [] });

  const { tasks } = state;
  const ids = new Set(tasks.map(({ id }) => id));
  const set: Selection['set'] = (chosen) => setState({ key, tasks: chosen });
  return {
    tasks,
    has: ({ id }) => ids.has(id),
    set,
    toggle(some, isOn) {
      const toggled = new Set(some.map(({ id }) => id));
      set([...tasks.filter(({ id }) => !toggled.has(id)), ...(isOn ? some : [])]);
    },
  };
}

/** The first `MOST_SELECTED` tasks of a list, and whether that is all of them. */
export async function fetchMatching(
  query: Query,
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
