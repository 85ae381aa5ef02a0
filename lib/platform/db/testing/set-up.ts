import { afterAll, beforeEach, vi, afterEach, expect } from 'vitest';
import { saveClock, setClock } from '@/lib/platform/basics/clock';
import { logger } from '@/lib/platform/logging/logger';
import { forgetSettings } from '@/lib/platform/settings/settings';
import { deadlocksSeen } from '../transaction';
import { removeDatabase, resetDatabase } from './test-database';

const MONDAY_MORNING = Date.parse('2030-03-04T09:00:00Z');

// Whenever they are run, a file's tests begin at one moment, and none keeps another's changes to it.
const startedAt = performance.now();
setClock(() => MONDAY_MORNING + Math.floor(performance.now() - startedAt));
beforeEach(saveClock);

// Files take turns in one process, so each starts by undoing what another may have left.
vi.useRealTimers().unstubAllEnvs();
forgetSettings();

logger.level = process.env.LOG_LEVEL ?? 'error';
await resetDatabase();
afterAll(removeDatabase);

// A transaction runs again after a deadlock, which would hide a lock that is taken out of order.
beforeEach(() => void (deadlocksSeen.count = 0));
afterEach(() => expect(deadlocksSeen.count, 'deadlocks').toBe(0));
