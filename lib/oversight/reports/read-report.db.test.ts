import Papa from 'papaparse';
import { beforeAll, describe, expect, test } from 'vitest';
import { EXACT_LIMIT } from '@/lib/oversight/store/report-source';
import { queryOnce } from '@/lib/platform/db/query';
import { HOUR, MINUTE } from '@/lib/oversight/tallies/testing/history';
import { ok, refused } from '@/lib/testing/api';
import { lineModel } from '@/lib/testing/line-model';
import { openTasks, upload } from '@/lib/testing/models';
import { newQueue, person, service } from '@/lib/testing/people';
import { newTask } from '@/lib/testing/tasks';
import { passTime, setTime } from '@/lib/testing/time';
import { ALL_WORK } from '@/lib/tasks/store/find-work';
import { updateTallies } from '@/lib/oversight/tallies/update-tallies';
import { REPORT_DIMENSIONS } from './schemas';
import { tallySource } from '@/lib/oversight/store/tally-source';
import { taskSource } from '@/lib/oversight/store/task-source';

const pass = (minutes: number) => passTime(minutes * MINUTE);
let manager, ann, bob;

async function work(who, task, waits: number, takes: number) {
  pass(waits);
  await ok(who.command(task, 'claim'));
  pass(takes);
  await ok(who.command(task, 'complete'));
}

/**
 * In minutes, with a check due after 60:
 *
 *   check, Ann   waits 10  takes  5  on time     pay, Bob  waits 100  takes 1
 *   check, Ann   waits 20  takes 40  just on time
 *   check, Bob   waits 60  takes 15  late, after Ann held it and gave it back
 *   standalone in a queue, Ann: waits 30, takes 10
 *
 * A cancelled task, a reopened one and the open ones do not count.
 */
beforeAll(async () => {
  setTime('2030-03-04T08:00:00Z');
  const system = await service();
  manager = await person({ access: 'manager' });
  ann = await person({ id: 'ann', name: '=SUM(A1)' });
  bob = await person({ id: 'bob', name: 'Bob' });
  const steps = [{ id: 'check', name: 'Check it', dueDate: 'PT1H' }, { id: 'pay' }];
  await ok(system.post('/deployments', upload(lineModel('claim', steps))));
  const start = () => ok(system.post('/instances', { processId: 'claim' }));
  const next = async (instance) => (await openTasks(manager, instance))[0];

  const first = await start();
  await work(ann, await next(first), 10, 5);
  await work(bob, await next(first), 100, 1);
  await work(ann, await next(await start()), 20, 40);
  const givenBack = await next(await start());
  await ok(ann.command(givenBack, 'claim'));
  await ok(ann.command(givenBack, 'release'));
  await work(bob, givenBack, 60, 15);

  const queue = await newQueue(manager, { name: 'Desk', everyone: true });
  await work(ann, await newTask(manager, { queue }), 30, 10);
  await ok(manager.command(await newTask(manager, { holder: ann.id }), 'cancel'));
  const reopened = await newTask(manager, { queue });
  await work(bob, reopened, 1, 1);
  await ok(manager.command(reopened, 'reopen'));
});

const inMinutes = ({ median, p90 }) => [median / 60, p90 / 60];
const line = (row) => [
  row.completed,
  inMinutes(row.waiting),
  inMinutes(row.handling),
  row.onTimeShare,
];
const read = (query: string) => ok(manager.get(`/reports?${query}`));
const table = async (query: string) =>
  (await read(query)).items.map((row) => [row.elementName ?? row.name, ...line(row)]);

// The 90th percentile of n values lies 0.9 (n - 1) places from the first.
test('reports median and 90th percentile by process, step, queue and person', async () => {
  const { total, exact, from, before } = await read('');
  expect([exact, from, before]).toEqual([
    true,
    '2030-02-03T00:00:00.000Z',
    '2030-03-05T00:00:00.000Z',
  ]);
  // 10 20 30 60 100, and 1 5 10 15 40
  expect(line(total)).toEqual([5, [30, 84], [10, 30], 2 / 3]);
  // 10 20 60 100, and 1 5 15 40
  expect(await table('by=process')).toEqual([['claim', 4, [40, 88], [10, 32.5], 2 / 3]]);
  expect(await table('by=step')).toEqual([
    ['Check it', 3, [20, 52], [15, 35], 2 / 3],
    ['pay', 1, [100, 100], [1, 1], null],
  ]);
  expect(await table('by=queue')).toEqual([['Desk', 1, [30, 30], [10, 10], null]]);
  expect(await table('by=person')).toEqual([
    ['=SUM(A1)', 3, [20, 28], [10, 34], 1],
    ['Bob', 2, [80, 96], [8, 13.6], 0],
  ]);
});

test('a period takes in its start and leaves out its end', async () => {
  const { total } = await read('from=2030-03-04T08:15:00Z&before=2030-03-04T09:56:00Z');
  expect(line(total)).toEqual([1, [10, 10], [5, 5], 1]);
  expect(await read('before=2030-03-04T08:15:00Z')).toMatchObject({
    items: [],
    total: { completed: 0, waiting: { median: null }, onTimeShare: null },
  });
});

test('narrows to a process, and cuts the list but not the total', async () => {
  expect(await read('by=step&processId=claim&limit=1')).toMatchObject({
    count: 2,
    total: { completed: 4 },
    items: [{ id: 'claim', elementId: 'check' }],
  });
  expect((await read('by=step&processId=other')).items).toEqual([]);
});

test('refuses workers and requests that make no sense', async () => {
  await refused(ann.get('/reports'), 'forbidden');
  await refused(ann.get('/reports/export'), 'forbidden');
  for (const query of [
    'by=person&processId=claim',
    'from=2031-01-01T00:00:00Z',
    'from=May',
    'before=0001-01-01T00:00:00Z',
  ])
    await refused(manager.get(`/reports?${query}`), 'invalid_request');
});

test('exports CSV in which a formula stays text', async () => {
  const { text } = await manager.get('/reports/export?by=person');
  expect(Papa.parse(text, { header: true, skipEmptyLines: true }).data).toMatchObject([
    { name: "'=SUM(A1)", completed: '3', waitingMedianSeconds: '1200', onTimeShare: '1' },
    { name: 'Bob', handlingP90Seconds: '816', exact: 'true' },
  ]);
});

describe('with more tasks than are read one by one', () => {
  const MAY = { from: '2030-05-01T00:00:00.000Z', before: '2030-05-08T00:00:00.000Z' };

  // A task every 30 seconds, with times spread from a millisecond to days.
  beforeAll(() =>
    queryOnce(`
      INSERT INTO tasks (version, status, name, priority, holder_snoozed, granted, covered_grant, locked,
        eligibility, holder, assigned_by, completed_by, process_id, element_id, queue, queued_at,
        created_at, assigned_at, closed_at, due_at)
      SELECT 1, 'completed', 'Many', 50, false, false, false, false,
        '{}', who, who, who, 'p' || n % 2, 'e' || n % 5, 'q' || n % 3, closed,
        held - exp(n % 97 / 5.0) * interval '1 ms', held, closed, closed + (n % 11 - 2) * interval '1 s'
      FROM generate_series(0, ${EXACT_LIMIT}) n, concat('u', n % 7) who,
        LATERAL (SELECT '${MAY.from}'::timestamptz + n * interval '30 s' AS closed) c,
        LATERAL (SELECT closed - n * 7919 % 10007 * interval '1 s' AS held) h`),
  );

  test('the period is widened to whole days, and the answer says so', async () => {
    const many = await read(`from=2030-04-30T22:00:00Z&before=2030-05-07T23:00:00Z`);
    expect(many).toMatchObject({
      exact: false,
      from: '2030-04-30T00:00:00.000Z',
      before: MAY.before,
      total: { completed: EXACT_LIMIT + 1 },
    });
    const from = new Date(Date.parse(MAY.from) + HOUR).toISOString();
    expect(await read(`from=${from}&before=${MAY.before}`)).toMatchObject({ exact: true, from });
    const ever = await read('from=0001-01-01T00:00:00Z&before=9999-12-31T12:00:00Z');
    expect(ever.total.completed).toBe(EXACT_LIMIT + 6);
  });

  test.each(REPORT_DIMENSIONS)('by %s, counts are exact and times within 5%', async (by) => {
    await updateTallies();
    const scope = { ...MAY, by, work: [ALL_WORK] };
    const subjects = await taskSource.rank(scope);
    expect(subjects.length).toBeGreaterThan(1);
    expect(await tallySource.rank(scope)).toEqual(subjects);
    const rough = await tallySource.measure(scope, subjects);
    for (const [index, { waiting, handling, ...counts }] of (
      await taskSource.measure(scope, subjects)
    ).entries()) {
      expect(rough[index]).toMatchObject(counts);
      for (const [measure, spread] of Object.entries({ waiting, handling })) {
        for (const [name, seconds] of Object.entries(spread)) {
          const error = Math.abs(rough[index][measure][name] - seconds!);
          expect(error).toBeLessThanOrEqual(Math.max(1, seconds! * 0.05));
        }
      }
    }
  });
});
