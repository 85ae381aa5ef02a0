import { expect, test, vi } from 'vitest';
import { closeDatabase } from '@/lib/platform/db/open-database';
import { logger } from '@/lib/platform/logging/logger';
import { refused } from '@/lib/testing/api';
import { person } from '@/lib/testing/people';

test('a request that outlives the database gets 503, and is not logged as a failure', async () => {
  const ann = await person();
  using logged = vi.spyOn(logger, 'error');
  await closeDatabase();
  await refused(ann.get('/tasks'), 'unavailable');
  expect(logged).not.toHaveBeenCalled();
});
