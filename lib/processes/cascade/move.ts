import type { JsonObject } from '@/engine/base/json';
import type { Definition } from '@/engine/model/definition';
import type { Command } from '@/engine/runtime/core/commands';
import type { Effects } from '@/engine/runtime/core/effects';
import { nothingLoaded, type Catch } from '@/engine/runtime/core/state';
import { newCheckpoint, step } from '@/engine/runtime/step';
import { carryOut } from './carry-out';
import type { Cascade } from './cascade';
import { type Caller, lockInstance, type Instance } from '@/lib/processes/store/load-instance';
import { insertInstance, updateInstance } from '@/lib/processes/store/save-instance';
import type { FollowUp } from './follow-up';
import { withNeeds, type Subject } from './with-needs';
import type { Place } from '@/engine/tasks/place';

export interface Launch {
  businessKey: string | null;
  startedBy: string | null;
  variables: JsonObject;
  /** The start event that was triggered, if it is not a plain start. */
  startEvent?: string;
  startKey?: string | null;
  caller?: Caller & { rootId: string; catches: Catch[]; place: Place | null };
}

export interface Launched {
  instance: Instance;
  endedAt: string | null;
  effects: Effects;
  followUps: FollowUp[];
}

/** Applies a command to a locked instance. Null if what the command is meant for is gone. */
export async function move(
  cascade: Cascade,
  instance: Instance,
  command: Command,
): Promise<FollowUp[] | null> {
  const outcome = await withNeeds(instance, cascade.budget, (environment) =>
    step(instance.definition, instance, command, environment),
  );
  if (!outcome) return null;
  await updateInstance(instance.id, outcome.checkpoint);
  return carryOut(cascade, { ...instance, checkpoint: outcome.checkpoint }, outcome.effects);
}

export async function lockAndMove(
  cascade: Cascade,
  id: string,
  command: Command,
): Promise<FollowUp[] | null> {
  const key = ('key' in command && command.key) || '';
  return move(cascade, await lockInstance(id, key), command);
}

/** Creates an instance and runs it up to its first waits. */
export async function create(
  cascade: Cascade,
  { id: definitionId, definition }: { id: string; definition: Definition },
  { businessKey, startedBy, variables, startEvent, startKey = null, caller }: Launch,
): Promise<Launched> {
  const loaded = nothingLoaded();
  const command = { type: 'start', startEvent: startEvent ?? null, variables } as const;
  const subject: Subject = { id: null, rootId: caller?.rootId, definitionId, definition, loaded };
  const outcome = await withNeeds(subject, cascade.budget, (environment) => {
    const [callers, calledFrom] = [caller?.catches ?? null, caller?.place ?? undefined];
    const origin = { businessKey, startedBy, startedAt: environment.now, callers, calledFrom };
    const checkpoint = newCheckpoint(definition, origin);
    return step(definition, { checkpoint, loaded }, command, environment);
  });
  if (!outcome) throw new Error('A new instance refused to start.');

  const { checkpoint, effects } = outcome;
  const { endedAt, ...ids } = await insertInstance(
    definitionId,
    checkpoint,
    caller ?? null,
    startKey,
    subject.reservedId,
  );
  const instance = {
    ...ids,
    caller: caller ?? null,
    definitionId,
    definition,
    startKey,
    checkpoint,
    loaded,
  };
  return { instance, endedAt, effects, followUps: await carryOut(cascade, instance, effects) };
}
