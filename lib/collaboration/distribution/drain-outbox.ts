import { SYSTEM_ID, type Actor } from '@/engine/base/actor';
import type { Fact } from '@/engine/tasks/fact';
import { query } from '@/lib/platform/db/query';
import { transaction } from '@/lib/platform/db/transaction';
import { notifyOfFacts } from '@/lib/collaboration/notifications/notify-of-facts';
import { settings } from '@/lib/platform/settings/settings';
import { TASK_COLUMNS, type StoredTask } from '@/lib/tasks/store/task-row';
import { toHeader } from '@/lib/tasks/store/to-header';
import type { Message } from './distributor';
import { queueDeliveries } from '@/lib/collaboration/store/deliveries';

const BATCH = 500;
const OUTBOX_LOCK = 72_707_380;

const RECEIVER: Actor = {
  id: SYSTEM_ID,
  kind: 'service',
  name: 'Receiver',
  access: 'worker',
  active: true,
  groups: [],
  queues: [],
};

// One node at a time, so that a task's messages are queued in the order of its facts.
const BEGIN_TURN = `
  SELECT pg_try_advisory_xact_lock(${OUTBOX_LOCK}) AS "isOurs",
    EXISTS (SELECT FROM distributors WHERE kind = 'webhook') AS "hasWebhooks"`;

const TAKE_FACT_IDS = `
  DELETE FROM outbox WHERE fact_id = ANY (ARRAY(SELECT fact_id FROM outbox ORDER BY fact_id LIMIT ${BATCH}))
  RETURNING fact_id AS id`;

// Only a webhook has any use for a task that has closed.
const READ_ENTRIES = `
  SELECT ${TASK_COLUMNS}, to_json(f) AS fact FROM facts f JOIN tasks t ON t.id = f.task_id
  WHERE f.id = ANY ($1) AND ($2 OR t.status = 'open') ORDER BY f.id`;

interface Entry {
  fact: Fact & { version: number };
  task: StoredTask;
}

function messagesOf({ fact, task }: Entry): Message[] {
  if (fact.type === 'escalated') return [];
  if (fact.type === 'completed' || fact.type === 'cancelled') {
    return [{ type: 'task.withdrawn', data: { taskId: task.id, version: fact.version } }];
  }
  const data = {
    task: { ...toHeader(task, RECEIVER), summary: null },
    eligibility: task.eligibility,
    url: `${settings().PUBLIC_URL}/tasks/${task.id}`,
  };
  return [{ type: 'task.distributed', data }];
}

/** Turns a batch of the outbox into notifications and deliveries. True if there may be more. */
export function drainOutbox(): Promise<boolean> {
  return transaction(async () => {
    const [turn] = await query<{ isOurs: boolean; hasWebhooks: boolean }>(BEGIN_TURN);
    const ids = turn?.isOurs
      ? (await query<{ id: string }>(TAKE_FACT_IDS)).map(({ id }) => id)
      : [];
    if (!ids.length) return false;

    const rows = await query<StoredTask & Pick<Entry, 'fact'>>(READ_ENTRIES, [
      ids,
      turn?.hasWebhooks,
    ]);
    const entries = rows.map((task) => ({ fact: task.fact, task }));
    await notifyOfFacts(entries);
    if (turn?.hasWebhooks) await queueDeliveries({ kind: 'webhook' }, entries.flatMap(messagesOf));
    return ids.length === BATCH;
  });
}
