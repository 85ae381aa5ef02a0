import { query } from '@/lib/platform/db/query';
import { queryByKey } from '@/lib/platform/db/query-by-key';
import { Problem } from '@/lib/platform/requests/problem';
import { TASK_COLUMNS, type StoredTask } from './task-row';

const FIND_TASK = `SELECT ${TASK_COLUMNS} FROM tasks t WHERE t.id = $1`;

export async function findTask(id: string): Promise<StoredTask> {
  const [task] = await queryByKey<StoredTask>(FIND_TASK, [id]);
  if (!task) throw new Problem('not_found', `There is no task ${id}. Check the id.`);
  return task;
}

export function findTasks(ids: string[]): Promise<StoredTask[]> {
  return query(`SELECT ${TASK_COLUMNS} FROM tasks t WHERE t.id = ANY ($1) ORDER BY t.id`, [ids]);
}
