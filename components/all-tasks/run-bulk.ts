import { chunk } from 'es-toolkit';
import type { BulkBody } from '@/lib/tasks/request-schemas';
import type { BulkResults, TaskHeader } from '@/lib/tasks/schemas';
import { api } from '../api/client';

const IDS_A_CALL = 1000;

type WithoutIds<Body> = Body extends unknown ? Omit<Body, 'taskIds'> : never;
export type BulkCommand = WithoutIds<BulkBody>;

export type Outcome = BulkResults['results'][number] & { task: TaskHeader };

export async function runBulk(
  tasks: TaskHeader[],
  command: BulkCommand,
  signal?: AbortSignal,
): Promise<Outcome[]> {
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const outcomes: Outcome[] = [];
  for (const taskIds of chunk([...byId.keys()], IDS_A_CALL)) {
    const { results } = await api.post<BulkResults>(
      '/tasks/bulk',
      { ...command, taskIds },
      { signal },
    );
    for (const result of results) {
      const task = byId.get(result.taskId);
      if (task) outcomes.push({ ...result, task });
    }
  }
  return outcomes;
}
