import { snakeCase } from 'es-toolkit';
import type { NewTask } from '@/engine/tasks/task';
import { query } from '@/lib/platform/db/query';
import { PLACE_FIELDS, type Hint } from './hints/hint';

/** Tasks that concern the same people. Of a task's fields it has only those that decide who. */
export interface Cohort extends NewTask {
  /** Which of the hints named them. */
  hint: number;
  startedBy: string | null;
  events: { taskId: string; version: number }[];
}

const FIELDS = [
  ...PLACE_FIELDS,
  'createdBy',
  'instanceId',
  'processId',
  'callingProcesses',
  'escalateTo',
  'eligibility',
];

const READ_COHORTS = `
  SELECT named.hint, ${FIELDS.map((field) => `t.${snakeCase(field)} AS "${field}"`)},
    (SELECT started_by FROM instances WHERE id = t.root_instance_id) AS "startedBy",
    json_agg(json_build_object('taskId', t.id::text, 'version', t.version)) AS events
  FROM unnest($1::int4[], $2::int8[]) AS named (hint, id) JOIN tasks t ON t.id = named.id
  GROUP BY named.hint, t.root_instance_id, ${FIELDS.map((field) => `t.${snakeCase(field)}`)}`;

/** Where the hinted tasks are now. Ten thousand items of one step come back as one row. */
export async function readCohorts(hints: Hint[]): Promise<Cohort[]> {
  const named = hints.flatMap(({ kind, ids }, hint) =>
    kind === 'notified' ? [] : ids.map((id) => ({ hint, id })),
  );
  if (!named.length) return [];
  return query(READ_COHORTS, [named.map(({ hint }) => hint), named.map(({ id }) => id)]);
}
