import { MANAGERS_GROUP, type Actor } from '@/engine/base/actor';
import { query } from '@/lib/platform/db/query';

/** Selects an `Actor` from `users u`. */
export const ACTOR_COLUMNS = `u.id, u.kind, u.name, u.access, u.active, u.groups,
  ARRAY(
    SELECT q.id FROM queues q WHERE q.everyone OR u.id = ANY (q.users) OR q.groups && u.groups
      OR (u.access <> 'worker' AND '${MANAGERS_GROUP}' = ANY (q.groups))
  ) AS queues`;

export async function findActor(id: string): Promise<Actor | null> {
  const [actor] = await query<Actor>(`SELECT ${ACTOR_COLUMNS} FROM users u WHERE u.id = $1`, [id]);
  return actor ?? null;
}
