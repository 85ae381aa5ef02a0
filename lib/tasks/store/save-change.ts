import { snakeCase } from 'es-toolkit';
import type { Json, JsonObject } from '@/engine/base/json';
import type { Change } from '@/engine/tasks/decision';
import { offeredPrincipals } from '@/engine/tasks/principals';
import type { Task } from '@/engine/tasks/task';
import { query } from '@/lib/platform/db/query';
import { insertFactsSql, withTokens } from './facts';
import { publishChange } from './hints/publish';
import { headerText, spellNumbersSql } from './search-text';
import { CHANGING, NAME_COLUMNS, type Names, type StoredTask } from './task-row';

export interface TaskRecord {
  form: Json;
  shown: JsonObject;
  submitted: JsonObject;
}

const fields = [...Object.keys(CHANGING), 'version'] as (keyof Task)[];
const FIRST_FIELD = 5;
const LAST = `$${FIRST_FIELD + fields.length}`;

const saveSql = (alsoWrite?: string): string => `
  WITH changed AS (
    UPDATE tasks
    SET offered_to = $4, ${fields.map((field, i) => `${snakeCase(field)} = $${FIRST_FIELD + i}`)}
    WHERE id = $1 AND version = $2
    RETURNING id, version, instance_id, root_instance_id, business_key, holder, completed_by, covering_for, queue,
      process_id, fields
  ), new_facts AS (${insertFactsSql('changed', '$3')})
  ${alsoWrite ? `, also AS (${alsoWrite})` : ''}
  SELECT ${NAME_COLUMNS} FROM changed t`;

const SAVE = saveSql();
const SAVE_WITH_TEXT = saveSql(`
  UPDATE task_texts SET header_text = ${LAST} || ${spellNumbersSql('id', 'instance_id', 'root_instance_id')}
  FROM changed WHERE task_id = changed.id`);
const SAVE_WITH_RECORD = saveSql(`
  INSERT INTO task_records (task_id, form, shown, submitted)
  SELECT id, r.* FROM changed, jsonb_to_record(${LAST}) AS r (form jsonb, shown jsonb, submitted jsonb)
  ON CONFLICT (task_id) DO UPDATE SET submitted = excluded.submitted`);

function statementFor(before: Task, after: Task, record?: TaskRecord): [string, ...unknown[]] {
  if (record) return [SAVE_WITH_RECORD, JSON.stringify(record)];
  const isReworded = before.name !== after.name || before.description !== after.description;
  return isReworded ? [SAVE_WITH_TEXT, headerText(after)] : [SAVE];
}

/**
 * Writes a change and its facts in one statement, on condition that the task is still as it was
 * read. That condition is what gives a race one winner. The loser gets null.
 */
export async function saveChange(
  before: Task,
  { task, facts }: Change,
  record?: TaskRecord,
): Promise<StoredTask | null> {
  const [sql, ...more] = statementFor(before, task, record);
  const [names] = await query<Names>(sql, [
    before.id,
    before.version,
    JSON.stringify(withTokens(facts)),
    offeredPrincipals(task),
    ...fields.map((field) => task[field]),
    ...more,
  ]);
  if (names) publishChange(before);
  return names ? { ...task, ...names } : null;
}
