import { TASK_COLUMNS } from '@/lib/tasks/store/task-row';

export const BATCH = 500;
const OUTBOX_LOCK = 72_707_380;

// One node at a time, so that a task's messages are queued in the order of its facts.
export const BEGIN_TURN = `
  SELECT pg_try_advisory_xact_lock(${OUTBOX_LOCK}) AS "isOurs",
    EXISTS (SELECT FROM distributors WHERE kind = 'webhook') AS "hasWebhooks"`;

export const TAKE_FACT_IDS = `
  DELETE FROM outbox WHERE fact_id = ANY (ARRAY(SELECT fact_id FROM outbox ORDER BY fact_id LIMIT ${BATCH}))
  RETURNING fact_id AS id`;

// Only a webhook has any use for a task that has closed.
export const READ_ENTRIES = `
  SELECT ${TASK_COLUMNS}, to_json(f) AS fact FROM facts f JOIN tasks t ON t.id = f.task_id
  WHERE f.id = ANY ($1) AND ($2 OR t.status = 'open') ORDER BY f.id`;
