import { asActing } from '@/engine/acting-person';
import type { Actor } from '@/engine/actor';
import type { Result } from '@/engine/result';
import { attempt, type Run } from '@/engine/runtime/run';
import type { Loaded, Need } from '@/engine/runtime/state';
import type { StepEnvironment } from '@/engine/runtime/step';
import { findDecisions } from '@/lib/deployments/find-decisions';
import { Budget } from './budget';
import type { Instance } from './store/load-instance';
import { loadParts, loadPrefix } from './store/parts';

/** Runs pure engine work, loading what it asks for until it has enough. A new instance has no id. */
export async function withNeeds<T>(
  { id, loaded }: { id: string | null; loaded: Loaded },
  budget: Budget,
  work: (environment: StepEnvironment) => Result<T, Need>,
): Promise<T> {
  for (;;) {
    const result = budget.spend(work);
    if (result.ok) return result.value;
    const need = result.error;
    loaded.evaluations = need.evaluations;
    if ('decision' in need) loaded.decisions.set(need.decision, await findDecisions(need.decision));
    else if (id === null) throw new Error('An instance that is not stored has no parts.');
    else if ('parts' in need) await loadParts(id, need.parts, loaded);
    else await loadPrefix(id, need.prefix, loaded);
  }
}

/** Reads one of the engine's views of an instance. */
export function inspect<T>(instance: Instance, view: (run: Run) => T, viewer?: Actor): Promise<T> {
  return withNeeds(instance, new Budget(asActing(viewer)), (environment) =>
    attempt(instance.definition, instance, environment, view),
  );
}
