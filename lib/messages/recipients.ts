import { query } from '@/lib/db/query';

/** Whether several instances other than its sender wait for a message that has no key. */
export async function isAmbiguous(name: string, senderId: string | null): Promise<boolean> {
  const waiting = await query(
    `SELECT DISTINCT instance_id FROM subscriptions
     WHERE kind = 'message' AND name = $1 AND correlation_key = '' AND instance_id IS DISTINCT FROM $2 LIMIT 2`,
    [name, senderId],
  );
  return waiting.length > 1;
}
