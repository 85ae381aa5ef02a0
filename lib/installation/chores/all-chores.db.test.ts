import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { clock, HOUR_MS } from '@/lib/platform/basics/clock';
import { query, queryOnce } from '@/lib/platform/db/query';
import { logger } from '@/lib/platform/logging/logger';
import { ok } from '@/lib/testing/api';
import { startLine } from '@/lib/testing/models';
import { team } from '@/lib/testing/people';
import { readTask } from '@/lib/testing/tasks';
import { passTime } from '@/lib/testing/time';
import { allChores } from './all-chores';

const run = (chore: string) => allChores.find(({ name }) => name === chore)!.run();
const column = async (sql: string, ...values: unknown[]) =>
  (await query<any>(sql, values)).map((row) => Object.values(row)[0]);

let logged: any;
beforeEach(() => void (logged = vi.spyOn(logger, 'error').mockImplementation(() => {})));
afterEach(() => logged.mockRestore());

/** Makes the database refuse some writes, until the returned function is called. */
async function refuse(table: string, condition: string, code = '22000') {
  await queryOnce(`
    CREATE OR REPLACE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql
      AS 'BEGIN RAISE SQLSTATE ''${code}''; END';
    CREATE TRIGGER refuse BEFORE INSERT OR UPDATE ON ${table} FOR EACH ROW WHEN (${condition}) EXECUTE FUNCTION refuse()`);
  const mend = async () => void (await queryOnce(`DROP TRIGGER IF EXISTS refuse ON ${table}`));
  onTestFinished(mend);
  return mend;
}

async function threeTasks() {
  const people = await team();
  const tasks = [];
  for (let count = 0; count < 3; count++) {
    const step = { id: 'a', assignee: people.ann.id };
    tasks.push((await startLine(people.system, [step])).task);
  }
  const [first, bad, last] = tasks.map(({ id }) => id);
  return { ...people, tasks, first, bad, last };
}

const notified = (userId: string, kind: string) =>
  column(
    'SELECT task_id FROM notifications WHERE user_id = $1 AND kind = $2 ORDER BY 1',
    userId,
    kind,
  );

test('a bad outbox row stops no other notification or webhook, and is tried again later', async () => {
  const { ann, system, first, bad, last } = await threeTasks();
  const target = { url: 'http://127.0.0.1:9/never-sent' };
  await ok(system.post('/distributors', { kind: 'webhook', name: 'Hook', target }));
  const queued = () => column('SELECT DISTINCT task_id FROM deliveries ORDER BY 1');
  const mend = await refuse('deliveries', `NEW.task_id = ${bad}`);
  await run('drain-outbox');
  expect(await queued()).toEqual([first, last]);
  expect(await notified(ann.id, 'assigned')).toEqual([first, last]);

  logged.mockClear();
  await run('drain-outbox');
  expect(logged).not.toHaveBeenCalled();

  await mend();
  passTime(HOUR_MS);
  await run('drain-outbox');
  expect(await queued()).toEqual([first, bad, last]);
  expect(await notified(ann.id, 'assigned')).toEqual([first, bad, last]);
});

test('trouble with the database is blamed on no row', async () => {
  const { ann, first, bad, last } = await threeTasks();
  const mend = await refuse('notifications', 'true', '53100');
  await expect(run('drain-outbox')).rejects.toMatchObject({ code: '53100' });
  await mend();
  await run('drain-outbox');
  expect(await notified(ann.id, 'assigned')).toEqual([first, bad, last]);
});

test('the other tasks are still announced as due, and escalated', async () => {
  await run('notify-of-due-tasks');
  const soon = new Date(clock.ms() + 1000).toISOString();
  const { ann, first, bad, last } = await threeTasks();
  await query('UPDATE tasks SET due_at = $1, escalate_at = $1 WHERE holder = $2', [soon, ann.id]);
  await refuse('notifications', `NEW.task_id = ${bad}`);
  await refuse('tasks', `NEW.id = ${bad}`);
  passTime(HOUR_MS);
  await run('notify-of-due-tasks');
  await run('escalate-tasks');
  expect(await notified(ann.id, 'due')).toEqual([first, last]);
  expect(await column("SELECT task_id FROM facts WHERE type = 'escalated' ORDER BY 1")).toEqual([
    first,
    last,
  ]);
  expect(logged).toHaveBeenCalledWith(
    expect.objectContaining({ chore: 'escalate-tasks', id: bad }),
    'a row was passed over',
  );
});

test('offboarding moves the other tasks, and lists the one that failed', async () => {
  const { ann, bob, system, tasks, bad } = await threeTasks();
  await refuse('tasks', `NEW.id = ${bad}`);
  const plan = { successor: bob.id, override: { reason: 'Left' } };
  await ok(system.post(`/users/${ann.id}/offboarding`, plan));
  await run('offboard');
  const holders = await Promise.all(
    tasks.map(async (task) => (await readTask(system, task)).holder),
  );
  expect(holders).toEqual([bob.id, ann.id, bob.id]);
  expect(await query('SELECT moved, failed FROM offboardings')).toEqual([{ moved: 2, failed: 1 }]);
});

test('retention purges the other instances', async () => {
  const { system } = await team();
  const ids = [];
  for (let count = 0; count < 3; count++) {
    const { instance } = await startLine(system, [{ id: 'a' }]);
    await ok(system.post(`/instances/${instance.id}/cancel`));
    ids.push(instance.id);
  }
  await ok(system.put('/retention', { days: 1 }));
  await refuse('instances', `NEW.id = ${ids[1]}`);
  passTime(48 * HOUR_MS);
  await run('purge-old-data');
  expect(
    await column('SELECT id FROM instances WHERE purged_at IS NULL AND id = ANY ($1)', ids),
  ).toEqual([ids[1]]);
});
