import type { Actor } from '@/engine/base/actor';
import type { JsonObject } from '@/engine/base/json';
import { validateOutputs } from '@/engine/forms/validation/validate-outputs';
import { decide, decideClaimAndComplete } from '@/engine/tasks/commands/decide';
import type { Change } from '@/engine/tasks/decision';
import { Problem } from '@/lib/platform/requests/problem';
import { changeTask } from '@/lib/tasks/commands/change-task';
import type { CompleteBody } from '@/lib/tasks/store/request-schemas';
import { saveChange } from '@/lib/tasks/store/save-change';
import type { TaskHeader } from '@/lib/tasks/store/schemas';
import type { StoredTask } from '@/lib/tasks/store/task-row';
import { toHeader } from '@/lib/tasks/store/to-header';
import { answerQuestion } from './answer-question';
import { completeTaskWait } from './complete-task-wait';
import { waitOf } from './task-wait';

class Overtaken extends Error {}

function closeStandalone(
  task: StoredTask,
  change: Change,
  outputs: JsonObject,
): Promise<StoredTask | null> {
  const anything = { form: null, declared: [], protectedNames: [] };
  const checked = validateOutputs(anything, {}, outputs, {
    now: task.createdAt,
    timeZone: 'UTC',
  });
  if (!checked.ok)
    throw new Problem('invalid_outputs', 'Correct the listed outputs.', checked.error);
  return saveChange(task, change, { form: null, shown: {}, submitted: checked.value });
}

async function close(
  task: StoredTask,
  change: Change,
  actor: Actor,
  outputs: JsonObject,
): Promise<StoredTask | null> {
  if (task.askedFrom !== null) return answerQuestion(task, change, outputs);
  const wait = waitOf(task);
  if (!wait) return closeStandalone(task, change, outputs);

  let saved: StoredTask | null = null;
  try {
    await completeTaskWait(wait, { actor, outputs, taskId: task.id }, async (record) => {
      saved = await saveChange(task, change, record);
      if (!saved) throw new Overtaken();
    });
  } catch (error) {
    if (!(error instanceof Overtaken)) throw error;
  }
  return saved;
}

/** Rule O4. The checkpoint is loaded only once the actor is known to hold the task. */
export async function completeTask(
  actor: Actor,
  id: string,
  { version, outputs = {}, claim }: CompleteBody,
): Promise<TaskHeader> {
  const completed = await changeTask(
    id,
    (task, now) =>
      claim
        ? decideClaimAndComplete(task, version, actor, now)
        : decide(task, { type: 'complete', version }, actor, now),
    (task, change) => close(task, change, actor, outputs),
  );
  return toHeader(completed, actor);
}
