import { afterAll, beforeEach } from 'vitest';
import { saveClock, setClock } from '@/lib/platform/basics/clock';
import { logger } from '@/lib/platform/logging/logger';
import { removeDatabase, resetDatabase } from './test-database';

const MONDAY_MORNING = Date.parse('2030-03-04T09:00:00Z');

// Whenever they are run, a file's tests begin at one moment, and none keeps another's changes to it.
setClock(() => MONDAY_MORNING + Math.floor(performance.now()));
beforeEach(saveClock);

logger.level = process.env.LOG_LEVEL ?? 'error';
await resetDatabase();
afterAll(removeDatabase);
