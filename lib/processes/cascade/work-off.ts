import type { Command } from '@/engine/runtime/core/commands';
import { step } from '@/engine/runtime/step';
import { carryOut } from './carry-out';
import type { Cascade } from './cascade';
import { lockInstance, type Instance } from '@/lib/processes/store/load-instance';
import { updateInstance } from '@/lib/processes/store/save-instance';
import { withNeeds } from './with-needs';

/**
 * Applies a command to a locked instance, with all that follows from it. False if what the command
 * is meant for is gone. The instance is out of date afterwards.
 */
export async function advance(
  cascade: Cascade,
  instance: Instance,
  command: Command,
): Promise<boolean> {
  const outcome = await withNeeds(instance, cascade.budget, (environment) =>
    step(instance.definition, instance, command, environment),
  );
  if (!outcome) return false;
  await updateInstance(instance.id, outcome.checkpoint);
  await carryOut(cascade, { ...instance, checkpoint: outcome.checkpoint }, outcome.effects);
  return true;
}

/** Locks an instance and advances it. Call it in a transaction. */
export async function send(cascade: Cascade, id: string, command: Command): Promise<boolean> {
  const key = ('key' in command && command.key) || '';
  return advance(cascade, await lockInstance(id, key), command);
}
