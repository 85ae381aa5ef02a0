import type { JsonObject } from '../../base/json';
import type { UserTask } from '../../model/definition';
import type { Waiting } from '../core/activations';
import { recordPerformer } from '../core/performers';
import { nodeById, type Run } from '../core/run';
import type { Activation, Next } from '../core/state';
import { bindForm } from '../core/task-form';
import { requestFor } from '../core/task-request';
import { forgetWait, openWait } from '../core/waits';
import { takeChosenFlow } from './exclusive-gateway';

export function openUserTask(run: Run, activation: Activation, task: UserTask): Next {
  bindForm(run, activation, task);
  openWait(
    run,
    activation,
    { kind: 'task', elementId: task.id },
    requestFor(run, activation, task),
  );
  return null;
}

/** `outputs` have been validated. */
export function completeTask(
  run: Run,
  { owner, wait }: Waiting,
  performer: string,
  outputs: JsonObject,
): Next {
  const node = nodeById(run, wait.elementId);
  forgetWait(owner, wait);
  recordPerformer(run, node, performer);
  if (node.kind !== 'userTask') return takeChosenFlow(run, owner, node, outputs);
  const { performerOutput } = node;
  owner.results = { ...outputs, ...(performerOutput && { [performerOutput]: performer }) };
  return 'finish';
}
