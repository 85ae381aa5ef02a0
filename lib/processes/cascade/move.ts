import type { JsonObject } from '@/engine/base/json';
import type { Definition } from '@/engine/model/definition';
import { nothingLoaded, type Catch } from '@/engine/runtime/core/state';
import { newCheckpoint, step, type Outcome } from '@/engine/runtime/step';
import { carryOut } from './carry-out';
import type { Cascade } from './cascade';
import type { Caller } from '@/lib/processes/store/load-instance';
import { insertInstance, type Inserted } from '@/lib/processes/store/save-instance';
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

/** Creates an instance and runs it up to its first waits. Call it in a transaction. */
export async function launch(
  cascade: Cascade,
  { id: definitionId, definition }: { id: string; definition: Definition },
  { businessKey, startedBy, variables, startEvent, startKey = null, caller }: Launch,
): Promise<Inserted & Outcome> {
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
  const row = await insertInstance(
    definitionId,
    checkpoint,
    caller ?? null,
    startKey,
    subject.reservedId,
  );
  await carryOut(
    cascade,
    { ...row, caller: caller ?? null, definitionId, definition, startKey, checkpoint, loaded },
    effects,
  );
  return { ...row, ...outcome };
}
