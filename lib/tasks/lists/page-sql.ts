import type { Parameters } from '@/lib/platform/db/parameters';
import type { ListQuery } from '@/lib/tasks/store/request-schemas';
import { TASK_COLUMNS } from '../store/task-row';
import { orderBy } from '@/lib/tasks/store/lists/orders';

/** SQL for the first `limit + 1` of the tasks whose ids a query gives. */
export function pageSql(ids: string, { sort, limit }: ListQuery, sql: Parameters): string {
  return `
    SELECT ${TASK_COLUMNS}
    FROM unnest(ARRAY(${ids})) AS page (id), LATERAL (SELECT * FROM tasks WHERE id = page.id OFFSET 0) t
    ORDER BY ${orderBy(sort, 'tasks')} LIMIT (SELECT ${sql.add(limit + 1, 'int4')})`;
}
