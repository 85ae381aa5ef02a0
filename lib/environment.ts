import type { Environment } from '@/engine/environment';
import { clock } from '@/lib/clock';
import { timeboxed } from '@/lib/instances/timeboxed';
import { settings } from '@/lib/settings/settings';

/** What the engine is told about the world at this moment. */
export const currentEnvironment = (): Environment => ({
  now: clock.iso(),
  timeZone: settings().TIME_ZONE,
  timeboxed,
});
