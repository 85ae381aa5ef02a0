import { TASK_COLUMNS } from '@/lib/tasks/store/task-row';

export const BATCH = 500;
const OUTBOX_LOCK = 72_707_380;

// One node at a time, so that a task's messages are queued in the order of its facts.
export const BEGIN_TURN = `
  SELECT pg_try_advisory_xact_lock(${OUTBOX_LOCK}) AS "isOurs",
    EXISTS (SELECT FROM distributors WHERE kind = 'webhook') AS "hasWebhooks"`;

export const NEXT_FACT_IDS = `
  SELECT fact_id AS id FROM outbox WHERE fact_id <> ALL ($1) ORDER BY fact_id LIMIT ${BATCH}`;

// Of the tasks that have closed, only a question is of use without a webhook.
export const TAKE_ENTRIES = `
  WITH taken AS (DELETE FROM outbox WHERE fact_id = ANY ($1))
  SELECT ${TASK_COLUMNS}, to_json(f) AS fact FROM facts f JOIN tasks t ON t.id = f.task_id
  WHERE f.id = ANY ($1) AND ($2 OR t.status = 'open' OR t.asked_from IS NOT NULL) ORDER BY f.id`;

// A case that has been deleted since has no starter to tell.
export const TAKE_ENDED_CASES = `
  WITH taken AS (
    DELETE FROM ended_cases WHERE instance_id = ANY (ARRAY(
      SELECT instance_id FROM ended_cases ORDER BY instance_id LIMIT ${BATCH} FOR UPDATE SKIP LOCKED))
    RETURNING instance_id
  )
  SELECT i.id, i.started_by AS starter, CASE i.status WHEN 'cancelled' THEN i.checkpoint END AS checkpoint
  FROM taken JOIN instances i ON i.id = taken.instance_id ORDER BY i.id`;
