import type { Actor } from '@/engine/base/actor';
import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import { publish } from '@/lib/tasks/store/hints/publish';

export async function markRead(actor: Actor, ids?: string[]): Promise<void> {
  await query(
    `UPDATE notifications SET read_at = $2
     WHERE user_id = $1 AND in_app AND read_at IS NULL AND ($3::int8[] IS NULL OR id = ANY ($3))`,
    [actor.id, clock.now(), ids],
  );
  publish({ kind: 'notified', ids: [actor.id] });
}
