// Random actors play random commands, a few at a time, and the promises are checked after each step.
import { pick } from 'es-toolkit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clock } from '@/lib/platform/basics/clock';
import { resetDatabase } from '@/lib/platform/db/testing/test-database';
import { chores as absenceChores } from '@/lib/tasks/absences/apply-cover';
import { chores as deadlineChores } from '@/lib/tasks/deadlines/chores';
import { listAll, ok, type Client } from '@/lib/testing/api';
import { lineModel } from '@/lib/testing/line-model';
import { upload } from '@/lib/testing/models';
import { person, service } from '@/lib/testing/people';
import { factsOf, listed, readTask } from '@/lib/testing/tasks';
import { passTime, setTime } from '@/lib/testing/time';

const WORKERS = ['ann', 'bob', 'cy', 'dee'];
const HOUR = 3_600_000;

const anyWorker = fc.constantFrom(...WORKERS);
const anyGroup = fc.constantFrom('finance', 'legal');
const anyQueue = fc.constantFrom('desk', 'post', null);
const anyStep = fc.array(
  fc.record({
    move: fc.constantFrom(
      ...[
        'claim',
        'claim',
        'claim',
        'release',
        'complete',
        'complete',
        'reassign',
        'reassign',
        'override',
        'offer',
        'enqueue',
      ],
      ...[
        'cancel',
        'reopen',
        'lock',
        'next',
        'create',
        'start',
        'start',
        'regroup',
        'activate',
        'requeue',
        'leave',
        'wait',
      ],
    ),
    actor: fc.constantFrom(...WORKERS, 'max'),
    isFitting: fc.constantFrom(true, true, false),
    taskIndex: fc.nat(1000),
    user: anyWorker,
    other: anyWorker,
    group: anyGroup,
    queue: anyQueue,
    mostly: fc.constantFrom(true, true, false),
  }),
  { minLength: 1, maxLength: 3 },
);

async function setUp() {
  await resetDatabase();
  setTime('2030-03-29T08:00:00Z');
  const system = await service();
  const people: Record<string, Client> = { max: await person({ id: 'max', access: 'manager' }) };
  for (const [i, id] of WORKERS.entries())
    people[id] = await person({ id, groups: [i < 2 ? 'finance' : 'legal'] });
  await ok(system.put('/queues/desk', { groups: ['finance'], returnAfterMinutes: 90 }));
  await ok(system.put('/queues/post', { users: ['cy'] }));
  const steps = [
    {
      id: 'review',
      candidateGroups: '=team',
      properties: { excludedUsers: '=barred', escalateAfter: 'PT9H' },
    },
    {
      id: 'approve',
      candidateGroups: '=team',
      properties: { excludedUsers: '=RUNTIME.ALL_COMPLETED_BY.review' },
    },
    { id: 'file', assignee: '=clerk', properties: { excludedUsers: '=barred' } },
  ];
  await ok(system.post('/deployments', upload(lineModel('case', steps))));
  return { system, people };
}

async function wait() {
  passTime(HOUR);
  for (const chore of [...absenceChores, ...deadlineChores]) await chore.run();
}

function play(
  { system, people },
  tasks,
  { move, actor, isFitting, taskIndex, user, other, group, queue, mostly },
) {
  // Left to chance alone, nearly every command would be refused.
  const byHolder = ['complete', 'release'].includes(move);
  const fits = (task) =>
    (task.status === 'open') !== (move === 'reopen') && (!byHolder || task.holder);
  const pool = isFitting ? tasks.filter(fits).slice(-5) : tasks;
  const task = pool[taskIndex % pool.length] ?? { id: '1' };
  const fitting = byHolder
    ? (task.holder ?? user)
    : ['claim', 'next'].includes(move)
      ? user
      : 'max';
  const who: Client = people[isFitting ? fitting : actor];
  const moves = {
    reassign: () => who.command(task, 'reassign', { userId: mostly ? user : null }),
    override: () => who.command(task, 'reassign', { userId: user, override: { reason: 'Urgent' } }),
    offer: () => who.command(task, 'offer', { role: mostly ? group : null }),
    enqueue: () => who.command(task, 'enqueue', { queue }),
    lock: () => who.patch(`/tasks/${task.id}`, { locked: !mostly }),
    next: () => who.post('/tasks/next'),
    create: () => who.post('/tasks', { name: 'Errand', queue, holder: mostly ? null : user }),
    start: () =>
      system.post('/instances', {
        processId: 'case',
        variables: { team: group, clerk: user, barred: mostly ? other : null },
      }),
    regroup: () => system.put(`/users/${user}`, { groups: mostly ? [group] : [] }),
    activate: () => system.put(`/users/${user}`, { active: mostly }),
    requeue: () => system.put('/queues/post', { users: mostly ? [user] : [] }),
    leave: () =>
      who.post('/absences', {
        userId: user,
        substitute: other,
        startsAt: clock.now(),
        endsAt: new Date(clock.ms() + 2 * HOUR),
      }),
    wait,
  };
  return moves[move] ? moves[move]() : who.command(task, move);
}

function replay(facts) {
  const effects = {
    announced: (fact) => ({
      ...pick(fact, ['holder', 'role', 'queue']),
      status: 'open',
      locked: false,
    }),
    claimed: (fact) => ({ holder: fact.actor }),
    released: () => ({ holder: null }),
    reassigned: (fact) => ({ holder: fact.to, role: fact.role }),
    offered: (fact) => ({ role: fact.role, ...(fact.role && { holder: null }) }),
    enqueued: (fact) => ({ queue: fact.queue }),
    updated: (fact) => pick(fact.changes, ['locked']),
    completed: () => ({ status: 'completed' }),
    cancelled: () => ({ status: 'cancelled', locked: false }),
    reopened: () => ({ status: 'open' }),
  };
  return facts.reduce((state, fact) => {
    if (fact.type === 'claimed') expect(state.holder, 'a claim took a held task').toBeNull();
    return { ...state, ...effects[fact.type]?.(fact) };
  }, {});
}

async function checkPromises({ system, people }, before, tasks) {
  const active = (await listAll(system, '/users'))
    .filter(({ id, active }) => active && people[id])
    .map(({ id }) => people[id]);
  const inboxes = await Promise.all(active.map((who) => listed(who, 'view=mine')));
  const claimable = (await Promise.all(active.map((who) => listed(who, 'view=available')))).flat();
  const stranded = await listAll(system, '/attention?kind=stranded');
  expect(stranded.filter(({ troubles }) => !troubles.length)).toEqual([]);

  for (const task of tasks.filter(({ status }) => status === 'open')) {
    const holders = inboxes.filter((inbox) => inbox.includes(task.id)).length;
    expect(holders).toBeLessThanOrEqual(1);
    const isWorkable = holders === 1 || claimable.includes(task.id);
    expect(
      task.locked || isWorkable || stranded.some(({ id }) => id === task.id),
      `task ${task.id} is lost`,
    ).toBe(true);
  }
  for (const task of tasks.filter(
    ({ id, version }) => before.find((old) => old.id === id)?.version !== version,
  )) {
    expect((await readTask(system, task)).eligibility.excludedUsers ?? []).not.toContain(
      task.holder,
    );
    expect(replay(await factsOf(system, task))).toEqual(
      pick(task, ['holder', 'role', 'queue', 'status', 'locked']),
    );
  }
}

test.each([1, 2])(
  'no task is held twice, by the excluded, or lost (seed %i)',
  async (seed) => {
    const world = await setUp();
    const succeeded = new Set();
    let tasks = [];
    for (const step of fc.sample(anyStep, { seed, numRuns: 100 })) {
      const answers = await Promise.all(step.map((command) => play(world, tasks, command)));
      for (const [i, answer] of answers.entries()) {
        expect(answer?.status ?? 200, answer?.text).toBeLessThan(500);
        if (answer?.status < 300) succeeded.add(step[i].move);
      }
      const before = tasks;
      tasks = await listAll(world.system, '/tasks?view=all&sort=created&limit=200');
      await checkPromises(world, before, tasks);
    }
    expect([...succeeded]).toEqual(
      expect.arrayContaining([
        'claim',
        'release',
        'complete',
        'reassign',
        'override',
        'enqueue',
        'next',
      ]),
    );
  },
  300_000,
);
