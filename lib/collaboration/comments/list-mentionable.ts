import { compact } from 'es-toolkit';
import type { Actor } from '@/engine/base/actor';
import { mayOpen } from '@/engine/tasks/permissions';
import { findOpenedTask } from '@/lib/collaboration/cases/find-opened-task';
import { containsText } from '@/lib/platform/db/contains-text';
import { Parameters } from '@/lib/platform/db/parameters';
import { queryOnce } from '@/lib/platform/db/query';
import { ACTOR_COLUMNS } from '@/lib/people/store/actor';
import { ACTIVE_PERSON, isOfferedToSql } from '@/lib/tasks/store/visibility-sql';
import type { Mention } from './schemas';

const SUGGESTIONS = 8;

/** The first few other people who match and may open the task. */
export async function listMentionable(
  actor: Actor,
  taskId: string,
  q: string,
): Promise<{ items: Mention[] }> {
  const task = await findOpenedTask(actor, taskId, 'comments');
  const sql = new Parameters();
  const named = sql.add(compact([task.holder, task.createdBy]), 'text[]');
  const people = await queryOnce<Actor>(
    `SELECT ${ACTOR_COLUMNS} FROM users u
     WHERE ${ACTIVE_PERSON} AND u.id <> ${sql.add(actor.id, 'text')}
       AND ${containsText(sql, "u.name || ' ' || u.id", q)}
       AND (u.id = ANY (${named}) OR ${isOfferedToSql(task, sql)})
     ORDER BY u.name, u.id LIMIT ${SUGGESTIONS}`,
    sql.values,
  );
  const allowed = people.filter((person) => mayOpen(task, person));
  return { items: allowed.map(({ id, name }) => ({ id, name })) };
}
