import { useState } from 'react';
import type { OpenedTask } from '@/lib/tasks/store/schemas';

export type TaskContent = Pick<OpenedTask, 'form' | 'suggestedForm' | 'submitted'> & {
  data: NonNullable<OpenedTask['data']>;
};

/**
 * What the form shows. Once somebody has typed, that stays, even when the task goes to another
 * person or is closed under them and the server stops sending it.
 */
export function useTaskContent(task: OpenedTask, typed: boolean): TaskContent | null {
  const [kept, keep] = useState(task);
  const isLive = task.status === 'open' && task.data !== undefined;
  if (isLive && kept !== task) keep(task);
  const { form, suggestedForm, submitted, data } = typed ? kept : task;
  if (data === undefined || (task.status === 'cancelled' && !typed)) return null;
  return { form, suggestedForm, submitted, data };
}
