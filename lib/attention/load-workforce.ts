import type { Actor } from '@/engine/actor';
import { Workforce } from '@/engine/tasks/workforce';
import { query } from '@/lib/db/query';
import { ACTOR_COLUMNS } from '@/lib/directory/actor';

export async function loadWorkforce(): Promise<Workforce> {
  const [people, absent] = await Promise.all([
    query<Actor>(`SELECT ${ACTOR_COLUMNS} FROM users u WHERE u.active AND u.kind = 'person'`),
    query<{ id: string }>(
      'SELECT user_id AS id FROM absences WHERE starts_at <= $1 AND ends_at > $1',
      [new Date()],
    ),
  ]);
  return new Workforce(people, new Set(absent.map(({ id }) => id)));
}
