import { ENGINE_ACTOR } from '@/engine/base/actor';
import type { Fact } from '@/engine/tasks/fact';
import { BATCH, BEGIN_TURN, NEXT_FACT_IDS, TAKE_ENTRIES } from '@/lib/collaboration/store/outbox';
import { passOverFaults, restingIds } from '@/lib/platform/chores/pass-over-faults';
import { query } from '@/lib/platform/db/query';
import { transaction } from '@/lib/platform/db/transaction';
import { notifyOfFacts } from '@/lib/collaboration/notifications/notify-of-facts';
import { settings } from '@/lib/platform/settings/settings';
import { publishChange } from '@/lib/tasks/store/hints/publish';
import type { StoredTask } from '@/lib/tasks/store/task-row';
import { toHeader } from '@/lib/tasks/store/to-header';
import { queueDeliveries, type Message } from '@/lib/collaboration/store/deliveries';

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
    task: { ...toHeader(task, ENGINE_ACTOR), summary: null, fields: {} },
    eligibility: task.eligibility,
    url: `${settings().PUBLIC_URL}/tasks/${task.id}`,
  };
  return [{ type: 'task.distributed', data }];
}

async function distribute(ids: string[], hasWebhooks: boolean): Promise<void> {
  const rows = await query<StoredTask & Pick<Entry, 'fact'>>(TAKE_ENTRIES, [ids, hasWebhooks]);
  const entries = rows.map((task) => ({ fact: task.fact, task }));
  // The trigger that cancels a question cannot tell open pages.
  for (const { fact, task } of entries)
    if (fact.detail.cause === 'question_lapsed') publishChange({ ...task, status: 'open' });
  await notifyOfFacts(entries);
  if (hasWebhooks) await queueDeliveries({ kind: 'webhook' }, entries.flatMap(messagesOf));
}

/**
 * Turns a batch of the outbox into notifications and deliveries. A row that fails stays there, to
 * be tried later. True if there may be more.
 */
export function drainOutbox(): Promise<boolean> {
  return transaction(async () => {
    const [turn] = await query<{ isOurs: boolean; hasWebhooks: boolean }>(BEGIN_TURN);
    if (!turn?.isOurs) return false;
    const facts = await query<{ id: string }>(NEXT_FACT_IDS, [restingIds('drain-outbox')]);
    await passOverFaults('drain-outbox', facts, (some) =>
      distribute(
        some.map(({ id }) => id),
        turn.hasWebhooks,
      ),
    );
    return facts.length === BATCH;
  });
}
