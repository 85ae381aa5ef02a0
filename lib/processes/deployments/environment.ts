import type { Environment } from '@/engine/base/environment';
import { clock } from '@/lib/platform/basics/clock';
import { settings } from '@/lib/platform/settings/settings';

/** What the engine is told about the world at this moment. */
export const currentEnvironment = (): Environment => ({
  now: clock.iso(),
  timeZone: settings().TIME_ZONE,
});
