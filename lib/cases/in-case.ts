import type { Task } from '@/engine/tasks/task';
import type { Parameters } from '@/lib/db/parameters';

/**
 * SQL for the comments or attachments `c` that a task shows: those of its whole case, which is
 * its outermost instance. A closed task gives no view of what came after it.
 */
export function inCaseSql(task: Task, sql: Parameters): string {
  const inCase = task.rootInstanceId
    ? `c.root_instance_id = ${sql.add(task.rootInstanceId, 'int8')}`
    : `c.task_id = ${sql.add(task.id, 'int8')}`;
  return `${inCase} AND c.created_at <= ${sql.add(task.closedAt ?? 'infinity', 'timestamptz')}`;
}
