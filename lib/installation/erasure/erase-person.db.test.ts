import { beforeEach, expect, test, vi } from 'vitest';
import { drainOutbox } from '@/lib/collaboration/distribution/drain-outbox';
import { queueMail } from '@/lib/collaboration/notifications/queue-mail';
import { fillEveryTable } from '@/lib/installation/backup/testing/fill-every-table';
import { readTables } from '@/lib/installation/store/read-tables';
import { updateTallies } from '@/lib/oversight/tallies/update-tallies';
import { issueToken } from '@/lib/people/sign-in/tokens';
import { query } from '@/lib/platform/db/query';
import { onPostgres, resetDatabase } from '@/lib/platform/db/testing/test-database';
import { shutdown } from '@/lib/platform/basics/shutdown';
import { client, listAll, ok, refused, type Client } from '@/lib/testing/api';
import { lineModel } from '@/lib/testing/line-model';
import { openTasks, startLine, upload } from '@/lib/testing/models';
import { person, service } from '@/lib/testing/people';
import { factsOf, newTask, readTask } from '@/lib/testing/tasks';
import { passTime } from '@/lib/testing/time';
import { clock } from '@/lib/platform/basics/clock';
import { advanceErasure, chores } from './advance-erasure';

beforeEach(() => resetDatabase());

/** Asks the catalogue, so that no table can be forgotten. */
async function columnsWith(pattern: string) {
  const found = [];
  for (const { name, columns } of await readTables()) {
    const tests = columns.map((each) => `bool_or("${each.name}"::text ~* $1) AS "${each.name}"`);
    const [row] = await query<object>(`SELECT ${tests} FROM "${name}"`, [pattern]);
    found.push(...Object.entries(row).flatMap(([column, has]) => (has ? `${name}.${column}` : [])));
  }
  return found;
}

async function erase(admin: Client, id: string) {
  await ok(admin.post(`/users/${id}/offboarding`, { releaseRest: true }));
  return ok(admin.post(`/users/${id}/erase`));
}

const FOUR_EYES = [
  { id: 'check', candidateGroups: 'finance' },
  {
    id: 'sign',
    candidateGroups: 'finance',
    properties: { excludedUsers: '=RUNTIME.ALL_COMPLETED_BY.check' },
  },
  {
    id: 'pay',
    candidateGroups: 'finance',
    properties: { excludedUsers: '=RUNTIME.ALL_COMPLETED_BY.sign' },
  },
];

/** Beyond what she does in every table: she manages, covers, and is talked about. */
async function giveAnnACareer(admin: Client) {
  await ok(admin.put('/users/ann', { name: 'Ann Maiden', email: 'maiden@old.example' }));
  await ok(
    admin.put('/users/ann', { name: 'Ann Quist', email: 'quist@example.com', access: 'admin' }),
  );
  const ann = client('ann', (await issueToken('ann', 'Ann’s laptop')).token);
  const target = {
    host: '127.0.0.1',
    port: 25,
    security: 'none',
    user: null,
    from: 'baton@example.com',
  };
  await ok(admin.post('/distributors', { kind: 'email', name: 'Mail', target, active: false }));
  await ok(admin.put('/users/bob', { email: 'bob@example.com', manager: 'ann', access: 'admin' }));
  await ok(ann.post('/users/ann/tokens', { name: 'Ann’s phone' }));
  await ok(ann.post('/views', { name: 'Ours', shared: true, filters: { holder: 'ann' } }));
  await ok(ann.put('/queues/desk', { users: ['ann', 'bob'] }));

  const properties = {
    candidateUsers: '=initiator',
    escalateTo: '=initiator',
    escalateAfter: 'P9D',
  };
  await ok(
    ann.post(
      '/deployments',
      upload(lineModel('claim', [{ id: 'fix', assignee: '=initiator', properties }])),
    ),
  );
  const [kept, cancelled] = [
    await ok(ann.post('/instances', { processId: 'claim' }, { 'idempotency-key': 'a' })),
    await ok(ann.post('/instances', { processId: 'claim' })),
  ];
  await ok(ann.patch(`/instances/${kept.id}/variables`, { variables: { amount: 1 } }));
  await ok(ann.post(`/instances/${cancelled.id}/cancel`, { reason: 'Asked by Ann Quist' }));
  await ok(ann.post('/batches', { command: 'suspend', filter: { processId: 'claim' } }));
  await ok(ann.post('/signals', { name: 'thaw' }));
  await ok(ann.post('/messages', { name: 'later', ttlMs: 1e10 }));

  const errand = await ok(
    admin.post(
      '/tasks',
      { name: 'A cake for Ann Quist', holder: 'ann' },
      { 'idempotency-key': 'b' },
    ),
  );
  await ok(ann.command(errand, 'reassign', { userId: 'bob', note: 'Write to quist@example.com' }));
  await ok(ann.command(await newTask(ann, { holder: 'ann' }), 'complete'));
  await newTask(admin, { holder: 'ann' });

  const away = { startsAt: clock.iso(), endsAt: '2150-01-01T00:00:00Z' };
  const cy = await person({ id: 'cy' });
  const { task } = await startLine(admin, [{ id: 'own', assignee: 'cy' }]);
  await ok(ann.post('/absences', { ...away, userId: cy.id, substitute: 'bob' }));
  await newTask(admin, { holder: (await person({ id: 'di' })).id });
  await ok(ann.post('/users/di/offboarding', { successor: 'ann' }));
  await drainOutbox();
  passTime(3_600_000);
  await queueMail();
  await updateTallies();
  return { covered: task };
}

test('leaves the id, name and address nowhere but in the variables and comments that it lists', async () => {
  await fillEveryTable();
  const admin = await service();
  const { covered } = await giveAnnACareer(admin);
  const inVariable = await startLine(admin, [{ id: 'a' }], { contact: { name: 'ann quist' } });
  const inLetter = await startLine(admin, [{ id: 'a' }], {
    letter: `${'x '.repeat(9000)}\nquist@example.com`,
  });
  const inComment = await startLine(admin, [{ id: 'a', assignee: 'bob' }]);
  const bob = client('bob', (await issueToken('bob', 'test')).token);
  await ok(bob.post(`/tasks/${inComment.task.id}/comments`, { text: 'Ask Ann.' }));
  await startLine(admin, [{ id: 'a' }], { note: 'annual plan of ann.other' });
  const HER = String.raw`\mann\M(?!\.other)|quist|maiden`;
  expect((await columnsWith(HER)).length).toBeGreaterThan(50);
  expect(await columnsWith('maiden')).toEqual([]);
  const kept =
    'SELECT (SELECT count(*) FROM comments) + (SELECT count(*) FROM attachments) AS rows';
  const before = await query(kept);

  const answer = await erase(admin, 'ann');
  expect(answer).toMatchObject({ finished: true, tasks: [], processes: [], mentions: 3 });
  expect(answer.instances).toEqual(
    [inVariable, inLetter, inComment].map(({ instance }) => instance.id),
  );
  expect(await columnsWith(HER)).toEqual([
    'comments.text',
    'instances.checkpoint',
    'shared_values.value',
    'submissions.variables',
    'task_texts.value_text',
  ]);
  expect(await query(kept)).toEqual(before);
  const { name } = await ok(admin.get(`/users/${answer.pseudonym}`));
  expect((await factsOf(admin, covered)).at(-1).reason).toBe(`Cover for cy, approved by ${name}`);

  for (const id of answer.instances) {
    await ok(admin.post(`/instances/${id}/cancel`));
    await ok(admin.delete(`/instances/${id}`));
  }
  expect(await columnsWith(HER)).toEqual([]);
  expect(await ok(admin.get(`/users/${answer.pseudonym}/erasure`))).toMatchObject({ mentions: 0 });
});

test('four eyes hold, reports add up, and a newcomer with the id inherits nothing', async () => {
  const admin = await service();
  // Her id is also an access level.
  const [ann, bob, cy] = await Promise.all(
    ['admin', 'bob', 'cy'].map((id) => person({ id, groups: ['finance'] })),
  );
  await ok(admin.put('/users/boss', { access: 'admin' }));
  await ok(admin.put('/users/bob', { access: 'admin' }));
  const { instance, task } = await startLine(admin, FOUR_EYES);
  await ok(ann.command(task, 'complete', { claim: true }));
  const { pseudonym } = await erase(admin, 'admin');

  await refused(admin.put(`/users/${pseudonym}`, { active: true }), 'conflict');
  expect((await ok(admin.get(`/instances/${instance.id}`))).completedBy.check).toBe(pseudonym);
  expect(
    await query(
      `SELECT key, completed FROM completion_tallies WHERE dimension = 'person' AND work = ''`,
    ),
  ).toEqual([{ key: pseudonym, completed: 1 }]);
  const [promotion] = await listAll(admin, '/audit?subject=user:bob');
  expect(promotion.detail).toEqual({ access: { from: 'worker', to: 'admin' } });
  const [sign] = await openTasks(admin, instance);
  expect(
    await query(`SELECT eligibility->'excludedUsers' AS ids FROM tasks WHERE id = $1`, [sign.id]),
  ).toEqual([{ ids: [pseudonym] }]);

  const newcomer = await person({ id: 'admin', groups: ['finance'] });
  expect(await listAll(admin, '/audit?actor=admin')).toEqual([]);
  expect(await listAll(newcomer, '/tasks?view=offered')).toHaveLength(1);
  await ok(bob.command(sign, 'complete', { claim: true }));
  const [pay] = await openTasks(admin, instance);
  await refused(bob.command(pay, 'claim'), 'not_eligible');
  await ok(cy.command(pay, 'complete', { claim: true }));
});

test('takes only a deactivated person who holds nothing, and answers a retry alike', async () => {
  const admin = await service();
  const { id } = await person({ id: 'corp\\o"neil' });
  const path = `/users/${encodeURIComponent(id)}`;
  const task = await newTask(admin, { holder: id });
  await refused(admin.post('/users/nobody/erase'), 'not_found');
  expect((await refused(admin.post(`/users/${admin.id}/erase`), 'conflict')).detail).toMatch(
    /service/,
  );
  expect((await refused(admin.post(`${path}/erase`), 'conflict')).detail).toMatch(/active/);
  await ok(admin.put(path, { active: false }));
  expect((await refused(admin.post(`${path}/erase`), 'conflict')).detail).toMatch(/holds a task/);
  await ok(admin.command(task, 'cancel'));

  const send = () => ok(admin.post(`${path}/erase`, undefined, { 'idempotency-key': 'once' }));
  expect(await send()).toEqual(await send());
  expect(await columnsWith('neil')).toEqual([]);
  await refused(admin.get(path), 'not_found');
});

/** An erasure of somebody with many facts, whose request found the server stopping. */
async function interrupted(facts: number) {
  const admin = await service();
  await person({ id: 'busy.bee' });
  const task = await newTask(admin, {});
  await query(
    `INSERT INTO facts (task_id, version, type, actor, at, detail)
     SELECT $1, 1, 'claimed', 'busy.bee', $2, '{"to": "busy.bee"}' FROM generate_series(1, $3)`,
    [task.id, clock.now(), facts],
  );
  await ok(admin.put('/users/busy.bee', { active: false }));
  const stopping = vi.spyOn(shutdown.signal, 'aborted', 'get').mockReturnValue(true);
  const answer = await ok(admin.post('/users/busy.bee/erase'));
  stopping.mockRestore();
  expect(answer.finished).toBe(false);
  return { admin, task, ...answer };
}

test('goes on after a restart, a bounded stretch to a transaction', async () => {
  const { admin, pseudonym } = await interrupted(2500);
  await refused(admin.put('/users/busy.bee', { active: true }), 'conflict');
  const done = new Set<number>();
  while (await advanceErasure())
    done.add((await query('SELECT FROM facts WHERE actor = $1', [pseudonym])).length);
  expect([...done]).toEqual([0, 400, 800, 1200, 1600, 2000, 2400, 2500]);
  expect(await columnsWith('busy')).toEqual([]);
});

test.runIf(onPostgres)('two requests and two nodes share one erasure', async () => {
  const { admin, task, pseudonym } = await interrupted(900);
  const again = () => ok(admin.post('/users/busy.bee/erase'));
  const [first, second] = await Promise.all([
    again(),
    again(),
    chores[0].run(),
    chores[0].run(),
    readTask(admin, task),
  ]);
  expect([first, second]).toMatchObject(Array(2).fill({ pseudonym, finished: true }));
  expect(await columnsWith('busy')).toEqual([]);
});
