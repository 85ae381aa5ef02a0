import type { Task } from '@/engine/tasks/task';
import { query } from '@/lib/db/query';
import { publish } from '@/lib/events/publish';

const MAX_SIBLINGS = 200;

/** Tells those who may have this task, or another of its instance, on screen. */
export async function publishDiscussion(task: Task): Promise<void> {
  const siblings = await query<{ id: string }>(
    `SELECT id FROM tasks WHERE instance_id = $1 AND id <> $2 AND status = 'open' LIMIT ${MAX_SIBLINGS}`,
    [task.instanceId, task.id],
  );
  publish({ kind: 'discussed', ids: [task, ...siblings].map(({ id }) => id) });
}
