import { expect, test } from 'vitest';
import { db } from '@/lib/platform/db/client';
import { reopenDatabase } from '@/lib/platform/db/testing/test-database';
import { ok, refused, type Client } from '@/lib/testing/api';
import { startLine } from '@/lib/testing/models';
import { team } from '@/lib/testing/people';

async function offered() {
  const people = await team();
  const form = [{ type: 'number', key: 'amount', validate: { required: true } }];
  const line = await startLine(people.system, [{ id: 'a', candidateGroups: people.group, form }]);
  const path = `/tasks/${line.task.id}/draft`;
  return {
    ...people,
    ...line,
    path,
    save: (who: Client, values: object) => who.put(path, { values }),
    read: async (who: Client) => (await ok(who.get(path)))?.values ?? null,
    stored: () => db().draft.count({ where: { taskId: BigInt(line.task.id) } }),
  };
}

test('O9 a draft is kept as typed, unvalidated, through a restart', async () => {
  const { ann, task, save, read } = await offered();
  const values = JSON.parse('{"amount": "12,", "z": 1, "a": [], "__proto__": {"x": 1}}');
  await ok(ann.command(task, 'claim'));
  await ok(save(ann, values));
  await reopenDatabase();
  expect(JSON.stringify(await read(ann))).toBe(JSON.stringify(values));
});

test('what people type into an unheld task is their own, before and after a claim', async () => {
  const { ann, bob, task, save, read } = await offered();
  await ok(save(ann, { amount: 1 }));
  expect(await read(bob)).toBeNull();
  await ok(save(bob, { amount: 2 }));
  await ok(ann.command(task, 'claim'));
  await ok(save(ann, { amount: 3 }));
  expect([await read(ann), await read(bob)]).toEqual([{ amount: 3 }, { amount: 2 }]);
  await refused(save(bob, { amount: 4 }), 'not_holder');
});

test('a draft goes to the next holder, and back with what they added', async () => {
  const { ann, bob, manager, task, path, save, read } = await offered();
  await ok(save(ann, { amount: 1 }));
  await ok(ann.command(task, 'claim'));
  await ok(ann.command(task, 'reassign', { userId: bob.id }));
  expect(await ok(bob.get(path))).toMatchObject({ values: { amount: 1 }, author: ann.id });
  await refused(save(ann, { amount: 9 }), 'not_holder');

  await ok(save(bob, { amount: 2 }));
  expect(await read(ann)).toBeNull();
  await ok(manager.command(task, 'reassign', { userId: ann.id }));
  expect(await read(ann)).toEqual({ amount: 2 });
});

test('a save that began from an older version is refused, whoever saved since', async () => {
  const { ann, bob, task, path, read } = await offered();
  const save = (who: Client, amount: number, baseVersion: number) =>
    who.put(path, { values: { amount }, baseVersion });
  await ok(ann.command(task, 'claim'));
  expect(await ok(save(ann, 1, 0))).toEqual({ version: 1 });
  expect(await ok(save(ann, 1, 0)), 'sent again').toEqual({ version: 1 });
  await refused(save(ann, 2, 0), 'conflict');

  await ok(ann.command(task, 'reassign', { userId: bob.id }));
  await refused(save(bob, 3, 0), 'conflict');
  await ok(save(bob, 3, 1));
  await ok(bob.command(task, 'reassign', { userId: ann.id }));
  await refused(save(ann, 4, 1), 'conflict');
  expect(await read(ann)).toEqual({ amount: 3 });

  const racing = await Promise.all([5, 6, 7, 8].map((amount) => save(ann, amount, 2)));
  expect(racing.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409]);
});

test('a released task keeps its draft for whoever claims it', async () => {
  const { ann, bob, task, save, read } = await offered();
  await ok(ann.command(task, 'claim'));
  await ok(save(ann, { amount: 1 }));
  await ok(ann.command(task, 'release'));
  await ok(bob.command(task, 'claim'));
  expect(await read(bob)).toEqual({ amount: 1 });
});

test('O1 only those who may see the data read or write a draft', async () => {
  const { ann, outsider, manager, system, task, path, save } = await offered();
  await ok(ann.command(task, 'claim'));
  await ok(save(ann, { amount: 1 }));
  await ok(ann.command(task, 'release'));
  for (const who of [outsider, manager, system]) await refused(who.get(path), 'not_eligible');
  for (const who of [outsider, manager]) await refused(save(who, {}), 'not_eligible');
});

test('what one person typed is never saved under the session of another', async () => {
  const { ann, bob, path, read } = await offered();
  await refused(bob.put(path, { values: { amount: 1 }, author: ann.id }), 'unauthenticated');
  expect(await read(bob)).toBeNull();
});

test('drafts outlive a refused completion, and go with a real one', async () => {
  const { ann, bob, task, save, stored } = await offered();
  for (const who of [ann, bob]) await ok(save(who, {}));
  await refused(ann.command(task, 'complete', { claim: true }), 'invalid_outputs');
  expect(await stored()).toBe(2);
  await ok(ann.command(task, 'complete', { claim: true, outputs: { amount: 1 } }));
  expect(await stored()).toBe(0);
  await refused(save(ann, {}), 'task_closed');
});

test('O8 no draft is left when the process cancels the task, even as somebody types', async () => {
  for (let round = 0; round < 5; round++) {
    const { ann, system, instance, save, stored } = await offered();
    const typing = (async () => {
      while ((await save(ann, { round })).status === 204);
    })();
    await ok(save(ann, {}));
    await ok(system.post(`/instances/${instance.id}/cancel`));
    await typing;
    expect(await stored()).toBe(0);
  }
});
