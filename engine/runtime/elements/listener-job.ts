import type { JsonObject } from '../../base/json';
import type { ListenerEvent } from '../../model/definition';
import { parentOf } from '../core/activations';
import type { Command } from '../core/commands';
import { isOfTask, listenersOf } from '../core/listeners';
import type { Run } from '../core/run';
import type { Activation, Next, Phase } from '../core/state';
import { collects, homeOf, writeLocals, writeVariables } from '../core/variables';
import { followResult } from './user-task';

type Completion = Extract<Command, { type: 'complete' }>;

/** Takes the answer to a listener's job, and goes on with the phase that waited for it. */
export function completeListener(
  run: Run,
  owner: Activation,
  { at, phase }: { at: number; phase: Phase },
  { variables, result = {} }: Completion,
): Next {
  const listener = listenersOf(run, owner)[at];
  if (listener) bindVariables(run, owner, listener.event, variables);
  owner.heard = at + 1;
  const comesBack =
    listener && isOfTask(listener) && followResult(run, owner, listener.event, result);
  return comesBack ? 'execute' : phase;
}

function bindVariables(
  run: Run,
  owner: Activation,
  event: ListenerEvent,
  variables: JsonObject,
): void {
  if (event === 'complete') {
    owner.results = { ...owner.results, ...variables };
  } else if (event === 'ended' && owner.role !== 'process') {
    const scope = parentOf(run, owner);
    writeVariables(run, variables, (name) =>
      collects(run, owner, name) ? owner : homeOf(run, scope, name),
    );
  } else if (event !== 'delete') {
    writeLocals(run, owner, variables);
  }
}
