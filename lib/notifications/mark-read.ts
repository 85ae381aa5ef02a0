import type { Actor } from '@/engine/actor';
import { clock } from '@/lib/clock';
import { query } from '@/lib/db/query';
import { publish } from '@/lib/events/publish';

export async function markRead(actor: Actor, ids?: string[]): Promise<void> {
  await query(
    `UPDATE notifications SET read_at = $2
     WHERE user_id = $1 AND in_app AND read_at IS NULL AND ($3::int8[] IS NULL OR id = ANY ($3))`,
    [actor.id, clock.now(), ids],
  );
  publish({ kind: 'notified', ids: [actor.id] });
}
