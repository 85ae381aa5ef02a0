export const HEADER_COLUMNS = `i.id, i.process_id AS "processId", d.name AS "processName", d.version,
  i.business_key AS "businessKey", i.status, i.started_by AS "startedBy",
  i.started_at AS "startedAt", i.ended_at AS "endedAt", i.end_events AS "endEvents",
  i.parent_id AS "parentId"`;

export const HEADER_TABLES = 'instances i JOIN definitions d ON d.id = i.definition_id';

/** A subquery for the ids of an instance and of all that it called, at any depth. */
export const withCalled = (id: string): string => `(
  WITH RECURSIVE family (id) AS (
    SELECT ${id} UNION ALL
    SELECT called.id FROM instances called JOIN family ON called.parent_id = family.id
  ) SELECT id FROM family)`;
