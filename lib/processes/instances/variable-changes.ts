import type { Actor } from '@/engine/base/actor';
import { ownValue, type JsonObject } from '@/engine/base/json';
import { viewProcessVariables, viewVariablesAt } from '@/engine/runtime/views';
import { recordAudit } from '@/lib/platform/audit/record-audit';
import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import { rowId } from '@/lib/platform/requests/fields';
import { readCursor, toPage, type Page, type PageQuery } from '@/lib/platform/requests/paging';
import { inspect } from '@/lib/processes/cascade/with-needs';
import { loadInstance, lockInstance } from '@/lib/processes/store/load-instance';
import type { VariableChange } from './schemas';

const INSERT = `INSERT INTO variable_changes (instance_id, actor, at, name, values)
  SELECT $1, $2, $3, name, given::json FROM unnest($4::text[], $5::text[]) AS change (name, given)`;

const LIST = `SELECT id, actor, (SELECT name FROM users WHERE id = actor) AS "actorName", at, name, values
  FROM variable_changes WHERE instance_id = $1 AND ($2::int8 IS NULL OR id < $2) ORDER BY id DESC LIMIT $3`;

/** A value may have megabytes. */
const MAX_PAGE = 20;

/** Rule A8. Call it in the transaction that is about to set them, at the top level or at a wait. */
export async function keepVariableChanges(
  actor: Actor,
  id: string,
  key: string | null,
  variables: JsonObject,
): Promise<void> {
  const before = await inspect(await lockInstance(id, key ?? ''), (run) =>
    key === null ? viewProcessVariables(run) : viewVariablesAt(run, key),
  );
  const values = Object.entries(variables).map(([name, to]) =>
    JSON.stringify({ from: ownValue(before ?? {}, name), to }),
  );
  await query(INSERT, [id, actor.id, clock.now(), Object.keys(variables), values]);
}

export async function listVariableChanges(
  actor: Actor,
  id: string,
  page: PageQuery,
): Promise<Page<VariableChange>> {
  const [before, limit] = [readCursor(page.cursor, rowId), Math.min(page.limit, MAX_PAGE)];
  await loadInstance(id);
  const rows = await query<VariableChange>(LIST, [id, before, limit + 1]);
  if (rows.length > 0)
    await recordAudit(actor, 'instance.read', `instance:${id}`, { part: 'changes' });
  return toPage(rows, limit, (row) => row.id);
}
