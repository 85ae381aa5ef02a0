import { nextSchedule, type Schedule } from '@/engine/base/time/schedule-timer';
import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import { loadDefinition } from '@/lib/processes/store/load-definition';
import { newCascade } from '@/lib/processes/cascade/cascade';
import { launch } from '@/lib/processes/cascade/work-off';
import { settings } from '@/lib/platform/settings/settings';
import { MOVE_SCHEDULE_ON } from '@/lib/processes/store/start-triggers';
import { workOffDue } from './work-off-due';

interface Due {
  id: string;
  schedule: Schedule;
}

export function fireStartTimers(): Promise<void> {
  return workOffDue({ table: 'start_triggers', id: 'id', columns: 'id, schedule' }, fire);
}

/** Only whoever moves the schedule on starts the instance. */
async function fire({ id, schedule }: Due): Promise<void> {
  const next = nextSchedule(schedule, clock.iso(), settings().TIME_ZONE);
  const [start] = await query<{ definitionId: string; startEvent: string }>(MOVE_SCHEDULE_ON, [
    id,
    schedule.dueAt,
    next && JSON.stringify(next),
    next?.dueAt,
  ]);
  if (!start) return;
  const { definitionId, startEvent } = start;
  const found = { id: definitionId, definition: await loadDefinition(definitionId) };
  const origin = { businessKey: null, startedBy: null, variables: {}, startEvent };
  await launch(newCascade(null), found, origin);
}
