import { z } from 'zod';
import { hasAccess, type Actor } from '@/engine/base/actor';
import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import { moment, rowId } from '@/lib/platform/requests/fields';
import { readCursor, toPage, type Page } from '@/lib/platform/requests/paging';
import { Problem } from '@/lib/platform/requests/problem';
import { absentSql } from '@/lib/people/store/load-workforce';
import type { Absence, AbsencesQuery } from './schemas';

const openTasks = (condition: string): string =>
  `(SELECT count(*)::int4 FROM tasks t WHERE t.status = 'open' AND ${condition})`;

const HOLDER_AT_WORK = `EXISTS (
  SELECT FROM users u WHERE u.id = t.holder AND u.active AND u.id NOT IN (${absentSql('$1')}))`;

const SUBSTITUTE_IS = `CASE
  WHEN a.ends_at <= $1 OR a.substitute IS NULL THEN NULL
  WHEN NOT EXISTS (SELECT FROM users WHERE id = a.substitute AND active) THEN 'deactivated'
  ELSE (
    SELECT CASE WHEN greatest(a.starts_at, b.starts_at) <= $1 THEN 'away' ELSE 'away_later' END
    FROM absences b
    WHERE b.user_id = a.substitute AND b.starts_at < a.ends_at AND b.ends_at > greatest(a.starts_at, $1)
    ORDER BY b.starts_at LIMIT 1
  ) END`;

const SELECT_ABSENCES = `
  SELECT a.id, a.user_id AS "userId", a.substitute, a.starts_at AS "startsAt", a.ends_at AS "endsAt",
    a.set_by AS "setBy", a.approved_by AS "approvedBy", a.starts_at <= $1 AND a.ends_at > $1 AS current,
    (SELECT name FROM users WHERE id = a.user_id) AS "userName",
    (SELECT name FROM users WHERE id = a.substitute) AS "substituteName",
    ${SUBSTITUTE_IS} AS "substituteIs", ${openTasks('t.holder = a.user_id')} AS "heldTasks",
    ${openTasks(`t.covering_for = a.user_id AND ${HOLDER_AT_WORK}`)} AS "coveredTasks",
    ${openTasks(`t.covering_for = a.user_id AND NOT ${HOLDER_AT_WORK}`)} AS "strandedTasks"
  FROM absences a`;

export async function findAbsence(id: string): Promise<Absence> {
  const [absence] = await query<Absence>(`${SELECT_ABSENCES} WHERE a.id = $2`, [clock.now(), id]);
  if (!absence)
    throw new Problem('not_found', `There is no absence ${id}. It may have been removed.`);
  return absence;
}

/** Current and coming absences, the earliest first; or those that have ended, the latest first. */
export async function listAbsences(
  actor: Actor,
  { userId, all, ended, limit, cursor }: AbsencesQuery,
): Promise<Page<Absence>> {
  const [when, beyond, direction, first] = ended
    ? ['<=', '<', 'DESC', 'infinity']
    : ['>', '>', 'ASC', '-infinity'];
  const [afterStart, afterId] = readCursor(cursor, z.tuple([moment, rowId])) ?? [first, 0];
  const isManager = hasAccess(actor, 'manager');
  if (all && !isManager)
    throw new Problem('forbidden', "Only a manager sees everybody's absences.");

  const involving = isManager && (all || userId) ? null : actor.id;
  const rows = await query<Absence>(
    `${SELECT_ABSENCES}
     WHERE a.ends_at ${when} $1 AND ($2::text IS NULL OR a.user_id = $2)
       AND ($3::text IS NULL OR $3 IN (a.user_id, a.substitute)) AND (a.starts_at, a.id) ${beyond} ($4, $5)
     ORDER BY a.starts_at ${direction}, a.id ${direction} LIMIT $6`,
    [clock.now(), userId, involving, afterStart, afterId, limit + 1],
  );
  return toPage(rows, limit, ({ startsAt, id }) => [startsAt, id]);
}
