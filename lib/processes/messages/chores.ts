import type { Chore } from '@/lib/platform/chores/chore';
import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';

const BATCH = 1000;

const FORGET = `DELETE FROM kept_messages WHERE id = ANY (ARRAY(
  SELECT id FROM kept_messages WHERE expires_at <= $1 LIMIT ${BATCH} FOR UPDATE SKIP LOCKED)) RETURNING id`;

export const chores: Chore[] = [
  {
    name: 'forget-expired-messages',
    everyMs: 60_000,
    async run(): Promise<void> {
      while ((await query(FORGET, [clock.now()])).length === BATCH);
    },
  },
];
