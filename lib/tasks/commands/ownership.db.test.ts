import { expect, test, vi } from 'vitest';
import pg from 'pg';
import { db } from '@/lib/platform/db/client';
import { query } from '@/lib/platform/db/query';
import { reopenDatabase } from '@/lib/platform/db/testing/test-database';
import { ok, refused } from '@/lib/testing/api';
import { openTasks, startLine } from '@/lib/testing/models';
import { newQueue, person, team } from '@/lib/testing/people';
import { factsOf, listed, newTask, readTask } from '@/lib/testing/tasks';

async function offered(step = {}, variables = {}) {
  const people = await team();
  return {
    ...people,
    ...(await startLine(
      people.system,
      [{ id: 'review', candidateGroups: people.group, ...step }],
      variables,
    )),
  };
}

const typesOf = (facts) => facts.map(({ type }) => type);

/** The SQL that reaches the database while `work` runs, from Prisma and from `query` alike. */
async function statementsDuring(work: () => Promise<unknown>) {
  const spy = vi.spyOn(pg.Client.prototype, 'query');
  await work();
  const texts = spy.mock.calls.map(([config]: any) => config.text ?? config);
  spy.mockRestore();
  return texts.join('\n');
}

test('O7 claim, release, routing and refused completions never touch the checkpoint', async () => {
  const { ann, bob, outsider, manager, group, task } = await offered();
  const queue = await newQueue(manager, { groups: [group] });
  const checkpointTables = /\b(checkpoint|instance_parts)\b/;

  const routing = await statementsDuring(async () => {
    await refused(ann.command(task, 'complete'), 'unclaimed');
    await ok(ann.command(task, 'claim'));
    await refused(bob.command(task, 'complete'), 'not_holder');
    await refused(outsider.command(task, 'complete'), 'not_eligible');
    await ok(ann.command(task, 'release'));
    await ok(manager.command(task, 'offer', { role: group }));
    await ok(manager.command(task, 'enqueue', { queue }));
    await ok(manager.command(task, 'reassign', { userId: bob.id }));
  });
  expect(routing).toMatch(/UPDATE tasks/);
  expect(routing).not.toMatch(checkpointTables);
  expect(await statementsDuring(() => ok(bob.command(task, 'complete')))).toMatch(checkpointTables);
});

test('O2 of thirty simultaneous claims exactly one wins', async () => {
  const { group, manager, task } = await offered();
  const crowd = await Promise.all(Array.from({ length: 30 }, () => person({ groups: [group] })));
  const answers = await Promise.all(crowd.map((who) => who.command(task, 'claim')));

  const winners = answers.filter(({ status }) => status === 200);
  expect(winners).toHaveLength(1);
  expect(answers.filter(({ body }) => body.code === 'already_held')).toHaveLength(29);
  expect((await readTask(manager, task)).holder).toBe(winners[0].body.holder);
  expect(typesOf(await factsOf(manager, task))).toEqual(['announced', 'claimed']);
});

test('O4 a completion racing a reassignment either stands or leaves the process where it was', async () => {
  for (let round = 0; round < 8; round++) {
    const { ann, bob, manager, system, task, instance } = await offered();
    await ok(ann.command(task, 'claim'));
    const answers = await Promise.all([
      ann.command(task, 'complete'),
      manager.command(task, 'reassign', { userId: bob.id }),
    ]);
    const { status } = await ok(system.get(`/instances/${instance.id}`));
    expect(answers.map(({ body }) => body.code)).toEqual(
      status === 'completed' ? [undefined, 'task_closed'] : ['not_holder', undefined],
    );
  }
});

test('O4 claim and complete is all or nothing', async () => {
  const { ann, task } = await offered({
    form: [{ type: 'number', key: 'amount', validate: { required: true } }],
  });
  await refused(ann.command(task, 'complete', { claim: true }), 'invalid_outputs');
  expect((await readTask(ann, task)).holder).toBeNull();
  await ok(ann.command(task, 'complete', { claim: true, outputs: { amount: 3 } }));
  expect(typesOf(await factsOf(ann, task))).toEqual(['announced', 'taken', 'claimed', 'completed']);
});

test('O1 a closed task shows its record to the performer, and to an admin on the record', async () => {
  const { ann, bob, manager, system, task } = await offered({}, { amount: 5 });
  await ok(ann.command(task, 'complete', { claim: true, outputs: { approved: true } }));
  const record = { data: { amount: 5 }, submitted: { approved: true } };
  const looks = () =>
    db().auditEntry.count({ where: { action: 'task.read', subject: `task:${task.id}` } });

  expect(await readTask(ann, task)).toMatchObject(record);
  for (const who of [bob, manager]) expect(await readTask(who, task)).not.toHaveProperty('data');
  expect(await looks()).toBe(0);
  expect(await readTask(system, task)).toMatchObject(record);
  expect(await looks()).toBe(1);
});

test('E5 open, claim and complete give one denial', async () => {
  const { outsider, task } = await offered();
  const attempts = [
    outsider.get(`/tasks/${task.id}`),
    outsider.command(task, 'claim'),
    outsider.command(task, 'complete'),
  ];
  const [first, ...others] = await Promise.all(
    attempts.map((attempt) => refused(attempt, 'not_eligible')),
  );
  expect(others).toEqual([first, first]);
  expect(first.detail).toContain(`${task.id} is not offered to ${outsider.id}`);
});

test('H1 a first open and a repeated refusal are written once', async () => {
  const { ann, manager, task } = await offered();
  await Promise.all([readTask(ann, task), readTask(ann, task), readTask(manager, task)]);
  await Promise.all([ann.command(task, 'complete'), ann.command(task, 'complete')]);
  expect(typesOf(await factsOf(manager, task))).toEqual(['announced', 'taken', 'refused']);
});

test('D1, V12 a summary and a filled name are listed only for those who may open the task', async () => {
  const { ann, manager, instance, task } = await offered(
    { name: '="Pay " + payee', properties: { summary: '=payee' } },
    { payee: 'Acme' },
  );
  const list = (who, view) => ok(who.get(`/tasks?view=${view}&instanceId=${instance.id}`));
  expect((await list(ann, 'offered')).items).toMatchObject([{ summary: 'Acme', name: 'Pay Acme' }]);
  expect(JSON.stringify([await list(manager, 'all'), await readTask(manager, task)])).not.toContain(
    'Acme',
  );
  expect((await readTask(ann, task)).name).toBe('Pay Acme');
});

test('I3 a task waits for a person who does not exist yet', async () => {
  const { system } = await team();
  const { task } = await startLine(system, [{ id: 'review', assignee: 'Newcomer' }]);
  const newcomer = await person({ id: 'newcomer' });
  expect(await listed(newcomer, 'view=mine')).toEqual([task.id]);
});

test('I4 a service is not born holding, and cannot be given a task', async () => {
  const { system } = await team();
  expect((await startLine(system, [{ id: 'review', assignee: system.id }])).task.holder).toBeNull();
  await refused(system.post('/tasks', { name: 'Mine', holder: system.id }), 'unknown_user');
  await refused(system.post('/tasks/next'), 'service_cannot_hold');
});

test('O8 cancelling an instance withdraws a held, locked task', async () => {
  const { ann, manager, task, instance } = await offered();
  await ok(ann.command(task, 'claim'));
  await ok(manager.patch(`/tasks/${task.id}`, { locked: true }));
  await ok(manager.post(`/instances/${instance.id}/cancel`));
  expect(await readTask(manager, task)).toMatchObject({
    status: 'cancelled',
    locked: false,
    holder: ann.id,
  });
  await refused(ann.command(task, 'release'), 'task_closed');
});

test('O9 holder, eligibility, history and RUNTIME survive a restart', async () => {
  const { ann, bob, group, system } = await team();
  const { task, instance } = await startLine(system, [
    { id: 'review', assignee: ann.id },
    { id: 'approve', candidateGroups: group },
    { id: 'file', assignee: '=RUNTIME.COMPLETED_BY.review' },
  ]);
  await ok(ann.command(task, 'complete'));
  const [approval] = await openTasks(system, instance);
  await ok(bob.command(approval, 'claim'));
  const state = async () => [await readTask(system, approval), await factsOf(system, approval)];
  const before = await state();

  await reopenDatabase();
  expect(await state()).toEqual(before);
  await ok(bob.command(approval, 'complete'));
  expect(await openTasks(system, instance)).toMatchObject([{ elementId: 'file', holder: ann.id }]);
});

test('R2 the database refuses a holder or a queue without its stamps', async () => {
  const task = await newTask((await team()).manager);
  await expect(query("UPDATE tasks SET holder = 'ann' WHERE id = $1", [task.id])).rejects.toThrow(
    'holder_is_stamped',
  );
  await expect(query("UPDATE tasks SET queue = 'desk' WHERE id = $1", [task.id])).rejects.toThrow(
    'queue_is_stamped',
  );
});
