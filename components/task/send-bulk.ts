import { toast } from 'sonner';
import type { BulkResults, TaskHeader } from '@/lib/tasks/schemas';
import { api } from '../api/client';

const DONE = { claim: 'Claimed', release: 'Released', reassign: 'Reassigned' };

const count = (tasks: unknown[]): string =>
  `${tasks.length} ${tasks.length === 1 ? 'task' : 'tasks'}`;

/** Sends one command for many tasks and says how it went. Gives the ids of those refused. */
export async function sendBulk<Body extends { command: keyof typeof DONE }>(
  tasks: Pick<TaskHeader, 'id'>[],
  body: Body,
): Promise<string[]> {
  const { results } = await api.post<BulkResults>('/tasks/bulk', {
    ...body,
    taskIds: tasks.map(({ id }) => id),
  });
  const refused = results.filter(({ ok }) => !ok);
  const verb = DONE[body.command];
  if (refused.length === 0) toast.success(`${verb} ${count(tasks)}`);
  else {
    const description = refused
      .slice(0, 3)
      .map(({ detail }) => detail)
      .join(' ');
    toast.error(`${verb} ${tasks.length - refused.length} of ${count(tasks)}`, {
      description,
      duration: 10_000,
    });
  }
  return refused.map(({ taskId }) => taskId);
}
