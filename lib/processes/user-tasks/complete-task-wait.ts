import type { Actor } from '@/engine/base/actor';
import type { JsonObject } from '@/engine/base/json';
import type { FormSchema } from '@/engine/forms/form';
import { itemKeysIn } from '@/engine/runtime/core/keys';
import { judgeSubmission } from '@/engine/runtime/views';
import { transactionFrom } from '@/lib/platform/db/transaction';
import { Problem } from '@/lib/platform/requests/problem';
import { advance } from '@/lib/processes/cascade/work-off';
import { cascadeOf } from '@/lib/processes/cascade/cascade';
import { inspect } from '@/lib/processes/cascade/with-needs';
import { lockInstance, type Instance, isWithdrawn } from '@/lib/processes/store/load-instance';
import { shareShown } from '@/lib/processes/store/task-records';
import { taskClosed, type TaskWait } from './task-wait';

export interface CompletionRecord {
  form: FormSchema | null;
  shown: JsonObject;
  submitted: JsonObject;
}

/** What a completion would record, or the refusal of its outputs (rule D3). */
export async function acceptOutputs(
  instance: Instance,
  key: string,
  outputs: JsonObject,
  actor: Actor,
): Promise<CompletionRecord> {
  const submission = await inspect(instance, (run) => judgeSubmission(run, key, outputs), actor);
  if (!submission || (await isWithdrawn(instance))) throw taskClosed();
  const { form, shown, accepted } = submission;
  if (!accepted.ok) {
    throw new Problem('invalid_outputs', 'Correct the listed outputs.', accepted.error);
  }
  return { form, shown, submitted: accepted.value };
}

/** Validates a task's outputs, has `closeTask` close it, and advances the process (rule O4). */
export function completeTaskWait(
  { instanceId, waitKey: key }: TaskWait,
  { actor, outputs, taskId }: { actor: Actor; outputs: JsonObject; taskId: string },
  closeTask: (record: CompletionRecord) => Promise<void>,
): Promise<void> {
  const lock = (): Promise<Instance> => lockInstance(instanceId, key);
  return transactionFrom(lock, async (instance) => {
    const record = await acceptOutputs(instance, key, outputs, actor);
    const isOneOfMany = itemKeysIn(key).length > 0 || instance.checkpoint.repeats;
    const shown = isOneOfMany ? await shareShown(instance, taskId, record.shown) : record.shown;
    await closeTask({ ...record, shown });
    const command = {
      type: 'completeTask',
      key,
      taskId,
      performer: actor.id,
      outputs: record.submitted,
    } as const;
    await advance(cascadeOf(actor), instance, command);
  });
}
