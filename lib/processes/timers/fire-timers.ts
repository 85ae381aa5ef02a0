import { send } from '@/lib/processes/cascade/work-off';
import { newCascade } from '@/lib/processes/cascade/cascade';
import { workOffDue } from './work-off-due';

const TIMERS = { table: 'timers', id: 'instance_id, key', columns: 'instance_id AS id, key' };

/** Firing closes the wait under the instance's lock, so a second firing finds nothing. */
export function fireTimers(): Promise<void> {
  return workOffDue<{ id: string; key: string }>(TIMERS, ({ id, key }) =>
    send(newCascade(null, { cause: 'timer_ran_out' }), id, { type: 'trigger', key, variables: {} }),
  );
}
