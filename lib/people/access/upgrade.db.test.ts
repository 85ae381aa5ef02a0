import { expect, test } from 'vitest';
import { migrate } from '@/lib/platform/db/migrate';
import { readMigrations } from '@/lib/platform/db/migrations';
import { queryOnce } from '@/lib/platform/db/query';
import { createEmptyDatabase } from '@/lib/platform/db/testing/create-database';
import { onPostgres, resetDatabase } from '@/lib/platform/db/testing/test-database';
import { ok } from '@/lib/testing/api';
import { leadOf, service } from '@/lib/testing/people';
import { listed } from '@/lib/testing/tasks';

test('work from before there were teams is a team’s, at any depth of calls', async () => {
  await resetDatabase(() => createEmptyDatabase(onPostgres ? 'postgres' : 'embedded'));
  await migrate(readMigrations().filter(({ name }) => name < '20261226'));
  const forManagers = JSON.stringify({
    assignee: null,
    candidateUsers: null,
    candidateGroups: ['access:manager'],
    candidates: null,
    excludedUsers: null,
    failed: [],
  });
  await queryOnce(`
    INSERT INTO instances (id, root_id, parent_id, parent_key, definition_id, process_id, status, started_at, checkpoint)
    SELECT n, 1, nullif(n - 1, 0), nullif(n - 1, 0), 1, 'p' || n, 'active', '2020-01-01', '{}' FROM generate_series(1, 3) n;
    INSERT INTO tasks (id, version, status, name, priority, created_at, process_id, instance_id, root_instance_id,
      element_id, wait_key, eligibility, admitted, offered_to, holder_snoozed, granted, covered_grant, locked)
    SELECT id, 1, 'open', 'Review', 50, started_at, process_id, id, 1, 'review', '1', '${forManagers}',
      '{g:access:manager}', '{g:access:manager}', false, false, false, false FROM instances`);
  await migrate();

  const admin = await service();
  const lead = await leadOf(admin, { processes: ['p2'] });
  for (const view of ['all', 'available'])
    expect(await listed(lead, `view=${view}`)).toEqual(['2', '3']);
  const openFor = async (who) => (await ok(who.get('/overview'))).total.open;
  expect([await openFor(lead), await openFor(admin)]).toEqual([2, 3]);
});
