import { expect, test, vi } from 'vitest';
import { logger } from '@/lib/platform/logging/logger';
import { startChores } from './start-chores';

logger.level = 'silent';

test('a chore that fails runs again, and the same failure is logged once', async () => {
  const logged = vi.spyOn(logger, 'error');
  const run = vi.fn().mockRejectedValue(new Error('the database is away'));
  const stop = startChores([{ name: 'failing', everyMs: 1, run }]);
  await vi.waitFor(() => expect(run.mock.calls.length).toBeGreaterThan(2), 30_000);
  await stop();
  expect(logged).toHaveBeenCalledOnce();
});

test('stopping waits for a run under way, but not for the pause after it', async () => {
  const events: string[] = [];
  const run = async () => {
    await new Promise(setImmediate);
    events.push('ran');
  };
  await startChores([{ name: 'hourly', everyMs: 3_600_000, run }])();
  expect(events).toEqual(['ran']);
});
