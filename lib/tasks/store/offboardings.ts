export const BATCH = 200;

export const LEASE_RUN = `
  SELECT id, user_id AS "userId", started_by AS "startedBy", successor, last_task_id AS "lastTaskId",
    override_reason AS "overrideReason", release_rest AS "releaseRest", destinations
  FROM offboardings WHERE finished_at IS NULL AND ($1::text IS NULL OR user_id = $1)
  ORDER BY id LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED`;

export const HELD_TASKS = `
  SELECT t.id FROM tasks t WHERE t.status = 'open' AND t.holder = $1 AND t.id > $2
  ORDER BY t.id LIMIT ${BATCH}`;
