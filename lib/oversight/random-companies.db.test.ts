import { countBy, range, sortBy, sum } from 'es-toolkit';
import fc from 'fast-check';
import { resetDatabase } from '@/lib/platform/db/testing/test-database';
import { findActor } from '@/lib/people/store/actor';
import { scopeOf } from '@/engine/base/scope';
import { findWork } from '@/lib/tasks/store/find-work';
import { tallySource } from './store/tally-source';
import { taskSource } from './store/task-source';
import { updateTallies } from './tallies/update-tallies';
import { expect, test } from 'vitest';
import { file } from '@/engine/runtime/testing/draw';
import { call, job, jobType, task as userTask } from '@/engine/runtime/testing/shapes';
import { listAll, ok, refused } from '@/lib/testing/api';
import { upload } from '@/lib/testing/models';
import { person, service } from '@/lib/testing/people';
import { newTask } from '@/lib/testing/tasks';
import { passTime } from '@/lib/testing/time';
import { clock } from '@/lib/platform/basics/clock';
import { HOUR } from '@/lib/oversight/tallies/testing/history';

const PROCESSES = ['p0', 'p1', 'p2', 'p3'];
const [GROUPS, QUEUES] = [
  ['g0', 'g1', 'g2'],
  ['q0', 'q1', 'q2'],
];
const PEOPLE = range(6).map((n) => `u${n}`);
const maybe = (values) => fc.option(fc.constantFrom(...values), { freq: 2 });
const few = (values, minLength = 0) => fc.subarray(values, { minLength, maxLength: 2 });

const anyTeam = fc.record({
  leads: fc.record({ users: few(PEOPLE, 1), groups: fc.subarray(GROUPS, { maxLength: 1 }) }),
  processes: fc.subarray(PROCESSES, { maxLength: 1 }),
  queues: few(QUEUES),
  groups: few(GROUPS),
});
const anyErrand = fc
  .record({ holder: maybe(PEOPLE), role: maybe(GROUPS), queue: maybe(QUEUES) })
  .map((errand) => (errand.holder ? { ...errand, role: null } : errand));
const anyMove = fc.oneof(
  fc.tuple(fc.constant('reassign'), fc.record({ userId: maybe(PEOPLE) })),
  fc.tuple(fc.constant('enqueue'), fc.record({ queue: maybe(QUEUES) })),
  fc.tuple(fc.constant('offer'), fc.record({ role: maybe(GROUPS) })),
  fc.constant(['complete', {}]),
  fc.constant(['complete', {}]),
);

/** Each process has a task of its own, and beside it calls a later one, or waits for a job. */
async function foundCompany(draw) {
  await resetDatabase();
  const system = await service();
  const people = {};
  for (const id of PEOPLE) people[id] = await person({ id, groups: draw(few(GROUPS)) });
  for (const id of QUEUES) await ok(system.put(`/queues/${id}`, { groups: draw(few(GROUPS)) }));
  for (const [index, id] of PROCESSES.entries()) {
    const called = index < 3 && draw(fc.constantFrom(...PROCESSES.slice(index + 1)));
    const shapes = { other: called ? call(called) : job(jobType('pay')), review: userTask() };
    await ok(
      system.post(
        '/deployments',
        upload({ 'p.bpmn': file('start -> review; start -> other', shapes, id) }),
      ),
    );
  }
  return { system, people };
}

async function work(system, people, draw) {
  for (const processId of [...PROCESSES, ...PROCESSES])
    await ok(system.post('/instances', { processId }));
  for (const n of range(25))
    await newTask(system, {
      ...draw(anyErrand),
      priority: n % 3,
      dueAt: n % 2 ? clock.iso() : null,
    });
  for (const task of await listAll(system, '/tasks?view=all&status=open')) {
    passTime(60_000);
    if (draw(fc.nat(9)) === 0) await updateTallies();
    const [command, body] = draw(anyMove);
    if (command !== 'complete') await ok(system.command(task, command, body));
    else {
      const userId = draw(fc.constantFrom(...PEOPLE));
      await ok(system.command(task, 'reassign', { userId }));
      await ok(people[userId].command(task, 'complete'));
    }
  }
  passTime(HOUR);
}

/** Rule A2 in its own words, from what an admin is shown. It shares no code with the product. */
function ownershipFor(teams, instances, users) {
  const groupsOf = (id) => users.find((user) => user.id === id)?.groups ?? [];
  const ownsInstance = (id) => {
    const { processId, parentId } = instances.find((each) => each.id === id);
    return (
      teams.some((one) => one.processes.includes(processId)) ||
      (!!parentId && ownsInstance(parentId))
    );
  };
  const ownsTask = ({ instanceId, queue, role, holder }) =>
    instanceId
      ? ownsInstance(instanceId)
      : teams.some(({ queues, groups }) =>
          queue || role
            ? queues.includes(queue) || groups.includes(role)
            : groupsOf(holder).some((group) => groups.includes(group)),
        );
  return { ownsInstance, ownsTask };
}

const ids = (rows) => rows.map(({ id }) => id);
const tally = (rows, field) =>
  countBy(
    rows.filter((row) => row[field]),
    (row) => row[field],
  );
const figures = (items, field) => Object.fromEntries(items.map((item) => [item.id, item[field]]));

async function expectTotals(lead, ours, stranded) {
  const open = ours.filter(({ status }) => status === 'open');
  const done = ours.filter(({ status }) => status === 'completed');
  const { total, by, flow } = await ok(lead.get('/overview?limit=200'));
  expect(total).toEqual({
    open: open.length,
    unheld: open.filter(({ holder }) => !holder).length,
    overdue: open.filter(({ dueAt }) => dueAt).length,
    stranded: stranded.length,
    oldestAt: open.map(({ createdAt }) => createdAt).sort()[0] ?? null,
  });
  for (const [name, field] of Object.entries({
    person: 'holder',
    queue: 'queue',
    process: 'processId',
  })) {
    expect(figures(by[name].items, 'open'), name).toEqual(tally(open, field));
    for (const { id, oldestAt } of by[name].items)
      expect(oldestAt).toBe(
        sortBy(
          open.filter((task) => task[field] === id),
          ['createdAt'],
        )[0].createdAt,
      );
  }
  expect([sum(flow.map((day) => day.arrived)), sum(flow.map((day) => day.completed))]).toEqual([
    ours.length,
    done.length,
  ]);

  const work = await findWork(scopeOf(await findActor(lead.id)).reads);
  for (const [name, field] of Object.entries({
    person: 'completedBy',
    queue: 'queue',
    process: 'processId',
  })) {
    const report = await ok(lead.get(`/reports?by=${name}`));
    expect(report.total.completed).toBe(done.length);
    expect(figures(report.items, 'completed'), name).toEqual(tally(done, field));
    // What a period too long to be read task by task is reported from.
    const scope: any = { by: name, from: report.from, before: report.before, work };
    const subjects = await tallySource.rank(scope);
    expect(subjects).toEqual(await taskSource.rank(scope));
    const rough = (await tallySource.measure(scope, subjects)).map((row) => ({
      ...row,
      id: row.key,
    }));
    expect(figures(rough, 'completed')).toEqual(tally(done, field));
  }
}

test.each([1, 2])(
  'A2, A3 a lead’s lists, totals and reports are exactly the team’s (seed %i)',
  async (seed) => {
    let drawn = 0;
    const draw = (arbitrary): any =>
      fc.sample(arbitrary, { seed: seed * 10_000 + drawn++, numRuns: 1, unbiased: true })[0];
    const { system, people } = await foundCompany(draw);
    await work(system, people, draw);
    await work(system, people, draw);
    // The teams come last: they take in the work that is there already.
    const teams = [];
    for (const n of range(3)) teams.push(await ok(system.put(`/teams/t${n}`, draw(anyTeam))));

    const LISTS = [
      ...[
        '',
        '&sort=due',
        '&status=open&held=false',
        '&sort=created&status=completed',
        '&q=review',
      ].map((more) => `/tasks?view=all${more}`),
      '/attention?kind=stranded',
      '/attention?kind=overdue',
    ];
    const whole = await Promise.all(LISTS.map((path) => listAll(system, `${path}&limit=200`)));
    const [instances, users] = [
      await listAll(system, '/instances'),
      await listAll(system, '/users'),
    ];
    let partViews = 0;
    for (const { id, groups } of users.filter(({ kind }) => kind === 'person')) {
      const lead = people[id];
      const led = teams.filter(
        ({ leads }) =>
          leads.users.includes(id) || leads.groups.some((group) => groups.includes(group)),
      );
      if (led.length === 0) {
        await refused(lead.get('/overview'), 'forbidden');
        continue;
      }
      const { ownsInstance, ownsTask } = ownershipFor(led, instances, users);
      const shares = whole.map((tasks) => tasks.filter(ownsTask));
      for (const [index, path] of LISTS.entries())
        expect(ids(await listAll(lead, `${path}&limit=17`)), `${id} ${path}`).toEqual(
          ids(shares[index]),
        );
      expect(await ok(lead.get('/tasks/total?view=all'))).toEqual({ total: shares[0].length });
      const ourInstances = instances.filter((instance) => ownsInstance(instance.id));
      expect(await listAll(lead, '/instances?limit=17')).toEqual(ourInstances);
      expect(ids(await listAll(lead, '/processes?all=true')).sort()).toEqual(
        Object.keys(tally(ourInstances, 'processId')).sort(),
      );
      const { jobs } = await ok(lead.get('/attention'));
      expect(sum(jobs.map(({ count }) => count))).toBe(tally(ourInstances, 'processId').p3 ?? 0);
      const { text } = await lead.get('/tasks/export?view=all');
      expect(
        text
          .trim()
          .split('\n')
          .slice(1)
          .map((line) => /\d+/.exec(line)[0]),
      ).toEqual(ids(shares[0]));
      await expectTotals(lead, shares[0], shares[5]);

      const open = whole[0].filter(({ status }) => status === 'open');
      const { results } = await ok(
        lead.post('/tasks/bulk', {
          command: 'prioritise',
          priority: 99,
          taskIds: ids(open),
          dryRun: true,
        }),
      );
      expect(results.map((result) => result.ok)).toEqual(open.map(ownsTask));
      if (shares[0].length > 10 && shares[0].length < whole[0].length - 10) partViews++;
    }
    expect(partViews).toBeGreaterThan(1);
  },
);
