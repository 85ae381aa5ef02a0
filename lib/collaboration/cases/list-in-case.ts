import type { Actor } from '@/engine/base/actor';
import { Parameters } from '@/lib/platform/db/parameters';
import { query } from '@/lib/platform/db/query';
import { rowId } from '@/lib/platform/requests/fields';
import { readCursor, toPage, type Page, type PageQuery } from '@/lib/platform/requests/paging';
import { findOpenedTask } from './find-opened-task';
import { inCaseSql, type CaseTable } from '@/lib/collaboration/store/in-case';

/** Newest first. */
export async function listInCase<Row extends { id: string }>(
  table: CaseTable,
  actor: Actor,
  taskId: string,
  { limit, cursor }: PageQuery,
): Promise<Page<Row>> {
  const before = readCursor(cursor, rowId);
  const task = await findOpenedTask(actor, taskId, table.name);
  const sql = new Parameters();
  const rows = await query<Row>(
    `SELECT ${table.columns} FROM ${table.name} c
     WHERE ${await inCaseSql(table.name, task, actor.id, sql)} ${before ? `AND c.id < ${sql.add(before, 'int8')}` : ''}
     ORDER BY c.id DESC LIMIT ${sql.add(limit + 1, 'int4')}`,
    sql.values,
  );
  return toPage(rows, limit, ({ id }) => id);
}
