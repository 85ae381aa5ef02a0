export const DELETE_START_TRIGGERS = 'DELETE FROM start_triggers WHERE process_id = $1';

export const INSERT_START_TRIGGERS = `INSERT INTO start_triggers (process_id, definition_id, element_id, kind, name, schedule, run_at)
     SELECT $1, $2, "elementId", kind, name, schedule, (schedule ->> 'dueAt')::timestamptz
     FROM json_to_recordset($3) AS start ("elementId" text, kind text, name text, schedule json)`;

export const LOCK_START_TIMERS = `SELECT element_id AS "elementId", schedule FROM start_triggers
     WHERE process_id = $1 AND kind = 'timer' ORDER BY id FOR UPDATE`;

export const MOVE_SCHEDULE_ON = `UPDATE start_triggers SET schedule = $3, run_at = $4
     WHERE id = $1 AND schedule ->> 'dueAt' = $2
     RETURNING definition_id AS "definitionId", element_id AS "startEvent",
       (SELECT retired FROM definitions WHERE id = definition_id)`;

export const MATCHING_STARTS = `SELECT DISTINCT ON (t.process_id) t.definition_id AS id, t.element_id AS "startEvent",
    t.process_id AS "processId", d.zeebe_messages AS "isZeebe"
  FROM start_triggers t JOIN definitions d ON d.id = t.definition_id
  WHERE t.kind = $1 AND t.name = $2 AND t.process_id <> ALL ($4) AND NOT d.retired AND NOT (d.zeebe_messages AND EXISTS (
    SELECT FROM instances i WHERE i.start_key = $3 AND i.process_id = t.process_id AND i.status = 'active'))
  ORDER BY t.process_id, t.id`;

export const LEASE_START_TIMERS = `UPDATE start_triggers SET run_at = $2 WHERE id = ANY (ARRAY(
    SELECT id FROM start_triggers WHERE run_at <= $1 ORDER BY run_at FOR UPDATE SKIP LOCKED))
  RETURNING id, schedule`;
