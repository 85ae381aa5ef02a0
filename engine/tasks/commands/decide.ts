import type { Actor } from '../../base/actor';
import type { Attempt, Command } from '../command';
import { cancel } from './cancel';
import { claim } from './claim';
import { complete } from './complete';
import { enqueue } from './enqueue';
import { offer } from './offer';
import { reassign } from './reassign';
import { release } from './release';
import { reopen } from './reopen';
import { update } from './update';
import { UNCHANGED, type Change, type Decision } from '../decision';
import type { Task } from '../task';

type Deciders = { [Type in Command['type']]: (attempt: Attempt<Type>) => Decision };

const DECIDERS: Deciders = {
  cancel,
  claim,
  complete,
  enqueue,
  offer,
  reassign,
  release,
  reopen,
  update,
};

/** What a command does to a task, or why it may not. Nothing else changes a task for a caller. */
export function decide(task: Task, command: Command, actor: Actor, now: string): Decision {
  const decider = DECIDERS[command.type] as (attempt: Attempt<Command['type']>) => Decision;
  return decider({ task, command, actor, stamp: { actor: actor.id, at: now } });
}

/** Several commands as one: all of them or none. */
export function decideAll(
  task: Task,
  commands: Command[],
  version: number | undefined,
  actor: Actor,
  now: string,
): Decision {
  let sum = UNCHANGED;
  for (const command of commands) {
    const earlier: Change | null = sum.kind === 'changed' ? sum : null;
    const next: Decision = earlier
      ? decide(earlier.task, command, actor, now)
      : decide(task, { ...command, version }, actor, now);
    if (next.kind === 'refused') return next;
    if (next.kind === 'changed')
      sum = { ...next, facts: [...(earlier?.facts ?? []), ...next.facts] };
  }
  return sum;
}

/** Both or neither, so that refused outputs leave an unheld task unheld. */
export function decideClaimAndComplete(
  task: Task,
  version: number | undefined,
  actor: Actor,
  now: string,
): Decision {
  return decideAll(task, [{ type: 'claim' }, { type: 'complete' }], version, actor, now);
}
