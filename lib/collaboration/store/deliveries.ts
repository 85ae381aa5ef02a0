import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import type { Message } from '@/lib/collaboration/distribution/distributor';

const QUEUE_DELIVERIES = `
  INSERT INTO deliveries (distributor_id, task_id, message, status, attempts, created_at, run_at)
  SELECT d.id, coalesce(m.message#>>'{data,task,id}', m.message#>>'{data,taskId}')::int8, m.message, 'pending', 0, $4, $4
  FROM distributors d, json_array_elements($3) WITH ORDINALITY AS m (message, position)
  WHERE d.kind = $1 OR d.id = $2
  ORDER BY m.position`;

/** Queues each message for one distributor, or for every one of a kind. */
export async function queueDeliveries(
  to: { kind?: 'webhook' | 'email'; id?: string },
  messages: Message[],
): Promise<void> {
  if (!messages.length) return;
  await query(QUEUE_DELIVERIES, [to.kind, to.id, JSON.stringify(messages), clock.now()]);
}
