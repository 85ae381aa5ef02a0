import { nextSchedule, type Schedule } from '@/engine/base/time/schedule-timer';
import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import { transaction } from '@/lib/platform/db/transaction';
import { logger } from '@/lib/platform/logging/logger';
import { inPieces } from '@/lib/processes/cascade/follow-up';
import { toWork, type Origin } from '@/lib/processes/cascade/postpone';
import { loadDefinition } from '@/lib/processes/store/load-definition';
import { newCascade } from '@/lib/processes/cascade/cascade';
import { launch } from '@/lib/processes/cascade/work-off';
import { settings } from '@/lib/platform/settings/settings';
import { MOVE_SCHEDULE_ON, LEASE_START_TIMERS } from '@/lib/processes/store/start-triggers';
import { enqueue, MARK_DUE_TIMERS } from '@/lib/processes/store/work-queue';

interface Due {
  id: string;
  schedule: Schedule;
}

const TIMERS_AT_ONCE = 2000;
/** After this long, a start whose node died or whose firing failed is tried again. */
const START_LEASE_MS = 30_000;

const ORIGIN: Origin = {
  by: { actor: null, cause: { cause: 'timer_ran_out' } },
  depth: 0,
  deepHops: 0,
};

/** Queues the timers that are due, and the instances that timers start. */
export async function queueDueTimers(): Promise<void> {
  const now = clock.now();
  while ((await transaction(() => queueSome(now))) === TIMERS_AT_ONCE);
  const until = new Date(clock.ms() + START_LEASE_MS);
  for (const due of await query<Due>(LEASE_START_TIMERS, [now, until])) {
    await transaction(() => start(due)).catch((err: unknown) =>
      logger.error({ err, id: due.id }, 'a timer start failed, and will be tried again'),
    );
  }
}

/** Processes take turns, so a thousand timers of one keep no other waiting. */
async function queueSome(now: Date): Promise<number> {
  const due = await query<Record<'instanceId' | 'key' | 'processId', string>>(MARK_DUE_TIMERS, [
    now,
    TIMERS_AT_ONCE,
  ]);
  const keysByInstance = new Map<string, { processId: string; keys: string[] }>();
  for (const { instanceId, key, processId } of due) {
    const entry = keysByInstance.get(instanceId) ?? { processId, keys: [] };
    entry.keys.push(key);
    keysByInstance.set(instanceId, entry);
  }
  const turns = new Map<string, number>();
  await enqueue(
    [...keysByInstance].flatMap(([instanceId, { processId, keys }]) =>
      inPieces({ type: 'trigger', instanceId, keys }).map((followUp) => {
        const delay = (turns.get(processId) ?? 0) + 1;
        turns.set(processId, delay);
        return toWork(followUp, ORIGIN, delay);
      }),
    ),
  );
  return due.length;
}

/** Only whoever moves the schedule on starts the instance. */
async function start({ id, schedule }: Due): Promise<void> {
  const next = nextSchedule(schedule, clock.iso(), settings().TIME_ZONE);
  const [event] = await query<{ definitionId: string; startEvent: string; retired: boolean }>(
    MOVE_SCHEDULE_ON,
    [id, schedule.dueAt, next && JSON.stringify(next), next?.dueAt],
  );
  if (!event || event.retired) return;
  const { definitionId, startEvent } = event;
  const found = { id: definitionId, definition: await loadDefinition(definitionId) };
  const origin = { businessKey: null, startedBy: null, variables: {}, startEvent };
  // Its first move is queued, so that a failure has an instance in which to be an incident.
  const cascade = newCascade(null);
  cascade.slice.end();
  await launch(cascade, found, origin);
}
