import { escalate } from '@/engine/tasks/automatic/escalate';
import { clock } from '@/lib/platform/basics/clock';
import { sweepTasks } from '@/lib/tasks/commands/sweep-tasks';

const DUE_TO_ESCALATE = `
  SELECT id FROM tasks WHERE status = 'open' AND escalated_at IS NULL AND escalate_at <= $1
  ORDER BY escalate_at LIMIT 5000`;

export async function escalateTasks(): Promise<void> {
  const now = clock.iso();
  await sweepTasks(DUE_TO_ESCALATE, [now], async () => (task) => escalate(task, now));
}
