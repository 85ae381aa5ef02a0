import type { Environment } from '@/engine/environment';
import { clock } from '@/lib/clock';
import { timeboxed } from '@/lib/instances/timeboxed';

/** What the engine is told about the world at this moment. */
export const currentEnvironment = (): Environment => ({ now: clock.iso(), timeboxed });
