import type { Definition } from '@/engine/model/definition';
import { startTriggersOf, type StartTrigger } from '@/engine/runtime/start-triggers';
import type { Schedule } from '@/engine/base/time/schedule-timer';
import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import {
  DELETE_START_TRIGGERS,
  INSERT_START_TRIGGERS,
  LOCK_START_TIMERS,
} from '@/lib/processes/store/start-triggers';
import { currentEnvironment } from './environment';

async function replace(
  definitionId: string,
  processId: string,
  triggers: StartTrigger[],
): Promise<void> {
  await query(DELETE_START_TRIGGERS, [processId]);
  if (triggers.length === 0) return;
  await query(INSERT_START_TRIGGERS, [processId, definitionId, JSON.stringify(triggers)]);
}

/** Makes a new version's message, signal and timer starts replace those of the one before. */
export const registerStartEvents = (definitionId: string, definition: Definition): Promise<void> =>
  replace(definitionId, definition.processId, startTriggersOf(definition, currentEnvironment()));

/** For a version that was compiled again. Its timers neither start over nor miss a firing. */
export async function updateStartEvents(
  definitionId: string,
  definition: Definition,
): Promise<void> {
  const timers = await query<{ elementId: string; schedule: Schedule }>(LOCK_START_TIMERS, [
    definition.processId,
  ]);
  const triggers = startTriggersOf(definition, currentEnvironment()).map((trigger) => {
    const at = timers.findIndex(({ elementId }) => elementId === trigger.elementId);
    const [timer] = trigger.kind === 'timer' && at >= 0 ? timers.splice(at, 1) : [];
    if (!timer || trigger.kind !== 'timer') return trigger;
    // Only a cron pattern may now mean other times. A timer that has run out has no schedule.
    if (!timer.schedule?.cron)
      return {
        ...trigger,
        schedule: timer.schedule && { ...timer.schedule, until: trigger.schedule.until },
      };
    const { dueAt } = timer.schedule;
    return dueAt > clock.iso() ? trigger : { ...trigger, schedule: { ...trigger.schedule, dueAt } };
  });
  const unmatched = timers.map((timer) => ({ ...timer, kind: 'timer' as const }));
  await replace(definitionId, definition.processId, [...triggers, ...unmatched]);
}
