import { z } from 'zod';
import { hasAccess, type Actor } from '@/engine/base/actor';
import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import { moment, rowId } from '@/lib/platform/requests/fields';
import { readCursor, toPage, type Page } from '@/lib/platform/requests/paging';
import { Problem } from '@/lib/platform/requests/problem';
import { SELECT_ABSENCES } from '@/lib/tasks/store/absences';
import type { Absence, AbsencesQuery } from './schemas';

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
