import { uniq } from 'es-toolkit';
import type { Actor } from '@/engine/actor';
import { decide } from '@/engine/tasks/decide';
import type { Change, Decision } from '@/engine/tasks/decision';
import { isProblem } from '@/lib/http/problem';
import { changeTask } from './change-task';
import type { BulkBody } from './request-schemas';
import { lookUp, type CommandRequest } from './run-command';
import type { BulkResults } from './schemas';
import { spreader } from './spreader';
import { saveChange } from './store/save-change';
import type { StoredTask } from './store/task-row';

async function deciderFor(
  actor: Actor,
  body: BulkBody,
): Promise<(task: StoredTask, now: string) => Decision> {
  if (body.command === 'spread') return spreader(actor, body.userIds);
  const { command: type, taskIds, dryRun, ...fields } = body;
  const request = type === 'prioritise' ? { type: 'update', edits: fields } : { type, ...fields };
  const command = await lookUp(request as CommandRequest);
  return (task, now) => decide(task, command, actor, now);
}

const pretend = async (before: StoredTask, { task }: Change): Promise<StoredTask> => ({
  ...before,
  ...task,
});

/** Each task is a command of its own, so one refusal doesn't stop the rest. */
export async function runBulk(actor: Actor, body: BulkBody): Promise<BulkResults> {
  const decideOn = await deciderFor(actor, body);
  const results: BulkResults['results'] = [];
  for (const taskId of uniq(body.taskIds)) {
    try {
      const { holder } = await changeTask(taskId, decideOn, body.dryRun ? pretend : saveChange);
      results.push({
        taskId,
        ok: true,
        code: null,
        detail: null,
        ...(body.command === 'spread' && { userId: holder }),
      });
    } catch (error) {
      if (!isProblem(error)) throw error;
      results.push({ taskId, ok: false, code: error.code, detail: error.detail });
    }
  }
  return { results };
}
