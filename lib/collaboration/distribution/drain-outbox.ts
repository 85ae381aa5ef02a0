import { ENGINE_ACTOR } from '@/engine/base/actor';
import type { Fact } from '@/engine/tasks/fact';
import { BATCH, BEGIN_TURN, READ_ENTRIES, TAKE_FACT_IDS } from '@/lib/collaboration/store/outbox';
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
    // The trigger that cancels a question cannot tell open pages.
    for (const { fact, task } of entries)
      if (fact.detail.cause === 'question_lapsed') publishChange({ ...task, status: 'open' });
    await notifyOfFacts(entries);
    if (turn?.hasWebhooks) await queueDeliveries({ kind: 'webhook' }, entries.flatMap(messagesOf));
    return ids.length === BATCH;
  });
}
