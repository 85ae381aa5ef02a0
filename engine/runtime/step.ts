import type { Environment } from '../base/environment';
import type { Definition } from '../model/definition';
import type { Result } from '../base/result';
import { isAlive, newActivation } from './core/activations';
import { workOffAgenda } from './agenda';
import { applyCommand } from './apply-command';
import type { Command } from './core/commands';
import type { Effects } from './core/effects';
import { ownerKey } from './core/keys';
import { attempt, type Run } from './core/run';
import { CHECKPOINT_FORMAT, type Checkpoint, type Need, type State } from './core/state';

export interface StepEnvironment extends Environment {
  /** The computing time that the request has used. Past its limit, tokens stop with an incident. */
  spentMs: () => number;
}

export interface Outcome {
  checkpoint: Checkpoint;
  effects: Effects;
}

export type Origin = Pick<
  Checkpoint,
  'businessKey' | 'startedAt' | 'startedBy' | 'callers' | 'calledFrom'
>;

/** The state to which a `start` command is applied. */
export function newCheckpoint(definition: Definition, origin: Origin): Checkpoint {
  return {
    format: CHECKPOINT_FORMAT,
    status: 'active',
    ...origin,
    process: newActivation('', definition.processId, 'process'),
    completedBy: {},
    performers: {},
    lastPerformer: null,
    endEvents: [],
    passed: [],
  };
}

/**
 * Applies a command and runs the instance up to its next waits, changing none of its arguments.
 * The outcome is null if what the command is meant for is gone. A failure names what to load
 * before calling again.
 */
export function step(
  definition: Definition,
  state: State,
  command: Command,
  environment: StepEnvironment,
): Result<Outcome | null, Need> {
  return attempt(definition, state, environment, (run) => {
    if (!applyCommand(run, command)) return null;
    workOffAgenda(run, environment.spentMs);
    dropClosedWaits(run);
    collectParts(run);
    return { checkpoint: { ...run.checkpoint, passed: [...run.passed] }, effects: run.effects };
  });
}

function dropClosedWaits(run: Run): void {
  const isOpen = ({ key }: { key: string }): boolean =>
    !run.dropped.has(key) && isAlive(run, ownerKey(key));
  const opened: Record<string, { key: string }[]> = run.effects.opened;
  for (const [kind, waits] of Object.entries(opened)) opened[kind] = waits.filter(isOpen);
}

function collectParts(run: Run): void {
  for (const [key, { owner, value }] of run.written) {
    if (!isAlive(run, owner.key)) continue;
    const json = JSON.stringify(value);
    if (json !== JSON.stringify(run.loaded.parts.get(key))) {
      run.effects.parts.written.push([key, json]);
    }
  }
}
