import { snakeCase } from 'es-toolkit';
import type { Birth } from '@/engine/tasks/create';
import type { Place } from '@/engine/tasks/place';
import type { Task } from '@/engine/tasks/task';
import { query } from '@/lib/platform/db/query';
import { writeBehind } from '@/lib/platform/db/write-behind';
import { insertFactsSql, withTokens } from './facts';
import { publishNewTasks } from './hints/publish';
import { headerText, spellNumbersSql } from './search-text';
import { withPrincipals, WRITTEN } from './task-row';
import { valueText, type StoredFields } from './fields/stored-fields';

const columns = Object.keys(WRITTEN);
const definitions = Object.entries(WRITTEN).map(([field, type]) => `"${field}" ${type}`);

const INSERT_TASKS = `
  WITH born AS MATERIALIZED (
    SELECT nextval('tasks_id_seq') AS id, 1 AS version, r.*
    FROM jsonb_to_recordset($1) AS r (${definitions}, place jsonb, fields jsonb, "headerText" text, "valueText" text, facts jsonb)
  ), new_tasks AS (
    INSERT INTO tasks (id, version, place, fields, ${columns.map(snakeCase)})
    SELECT id, version, place, fields, ${columns.map((field) => `"${field}"`)} FROM born
  ), new_texts AS (
    INSERT INTO task_texts (task_id, header_text, value_text)
    SELECT id, "headerText" || ${spellNumbersSql('id', '"instanceId"', '"rootInstanceId"')}, "valueText"
    FROM born
  ), new_facts AS (${insertFactsSql('born', 'source.facts')})
  SELECT id FROM born ORDER BY id`;

type Births = (Birth & {
  searchText?: string;
  place?: Place | null;
  fields?: StoredFields | null;
})[];

function toValues(births: Births): [string] {
  const rows = births.map(({ task, facts, searchText, place, fields }) => ({
    ...withPrincipals(task),
    headerText: headerText(task),
    valueText: valueText(task.summary, fields, searchText),
    place,
    fields,
    facts: withTokens(facts),
  }));
  return [JSON.stringify(rows)];
}

/** Stores any number of tasks, with their facts and search text, in one statement. */
export async function insertTasks(births: Births): Promise<Task[]> {
  const ids = await query<{ id: string }>(INSERT_TASKS, toValues(births));
  publishNewTasks(ids);
  return births.map(({ task }, index) => ({ ...task, id: String(ids[index]?.id), version: 1 }));
}

/** `insertTasks` for a caller that needs no ids. */
export function insertTasksBehind(births: Births): Promise<void> {
  return writeBehind(INSERT_TASKS, toValues(births), publishNewTasks);
}
