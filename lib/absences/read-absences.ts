import { z } from 'zod';
import { hasAccess, type Actor } from '@/engine/actor';
import { clock } from '@/lib/clock';
import { query } from '@/lib/db/query';
import { moment, rowId } from '@/lib/http/fields';
import { readCursor, toPage, type Page } from '@/lib/http/paging';
import { Problem } from '@/lib/http/problem';
import type { Absence, AbsencesQuery } from './schemas';

const openTasks = (column: string): string =>
  `(SELECT count(*)::int4 FROM tasks t WHERE t.status = 'open' AND t.${column} = a.user_id)`;

const SELECT_ABSENCES = `
  SELECT a.id, a.user_id AS "userId", a.substitute, a.starts_at AS "startsAt", a.ends_at AS "endsAt",
    a.set_by AS "setBy", a.approved_by AS "approvedBy", a.starts_at <= $1 AND a.ends_at > $1 AS current,
    (SELECT name FROM users WHERE id = a.user_id) AS "userName",
    (SELECT name FROM users WHERE id = a.substitute) AS "substituteName",
    ${openTasks('holder')} AS "heldTasks", ${openTasks('covering_for')} AS "coveredTasks"
  FROM absences a`;

export async function findAbsence(id: string): Promise<Absence> {
  const [absence] = await query<Absence>(`${SELECT_ABSENCES} WHERE a.id = $2`, [clock.now(), id]);
  if (!absence)
    throw new Problem('not_found', `There is no absence ${id}. It may have been removed.`);
  return absence;
}

/** Current and coming absences, the earliest first. */
export async function listAbsences(
  actor: Actor,
  { userId, all, limit, cursor }: AbsencesQuery,
): Promise<Page<Absence>> {
  const [afterStart, afterId] = readCursor(cursor, z.tuple([moment, rowId])) ?? ['-infinity', 0];
  const isManager = hasAccess(actor, 'manager');
  if (all && !isManager)
    throw new Problem('forbidden', "Only a manager sees everybody's absences.");

  const involving = isManager && (all || userId) ? null : actor.id;
  const rows = await query<Absence>(
    `${SELECT_ABSENCES}
     WHERE a.ends_at > $1 AND ($2::text IS NULL OR a.user_id = $2)
       AND ($3::text IS NULL OR $3 IN (a.user_id, a.substitute)) AND (a.starts_at, a.id) > ($4, $5)
     ORDER BY a.starts_at, a.id LIMIT $6`,
    [clock.now(), userId, involving, afterStart, afterId, limit + 1],
  );
  return toPage(rows, limit, ({ startsAt, id }) => [startsAt, id]);
}
