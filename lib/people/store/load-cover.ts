import type { Actor } from '@/engine/base/actor';
import type { Absence, Cover } from '@/engine/tasks/automatic/cover';
import { query } from '@/lib/platform/db/query';
import { ACTOR_COLUMNS, ledWorkSql } from './actor';

/** An `Absence`'s `leads`, from `absences a`. Somebody who leads no longer approves nothing. */
export const APPROVING_LEADS = `CASE WHEN a.approving_leads <> '{}' THEN (
  SELECT coalesce(json_agg(approver) FILTER (WHERE approver.work IS NOT NULL), '[]')
  FROM (SELECT u.id, ${ledWorkSql()} AS work FROM users u WHERE u.id = ANY (a.approving_leads)) approver
) END`;

const LOAD_COVER = `
  WITH RECURSIVE involved (id) AS (
    SELECT unnest($1::text[])
    UNION SELECT a.substitute FROM involved JOIN absences a ON a.user_id = involved.id
    WHERE a.starts_at <= $2 AND a.ends_at > $2
  )
  SELECT ${ACTOR_COLUMNS}, (
    SELECT json_build_object('substitute', a.substitute, 'approvedBy', a.approved_by,
      'setByLead', a.set_by_lead, 'leads', ${APPROVING_LEADS})
    FROM absences a WHERE a.user_id = u.id AND a.starts_at <= $2 AND a.ends_at > $2 LIMIT 1
  ) AS absence
  FROM users u WHERE u.id = ANY (ARRAY(SELECT id FROM involved))`;

/** These people, their substitutes, and theirs in turn. */
export async function loadCover(userIds: string[], now: string): Promise<Cover> {
  const rows = userIds.length
    ? await query<Actor & { absence: Absence | null }>(LOAD_COVER, [userIds, now])
    : [];
  return {
    people: new Map(rows.map((person) => [person.id, person])),
    absences: new Map(rows.flatMap(({ id, absence }) => (absence ? [[id, absence]] : []))),
  };
}
