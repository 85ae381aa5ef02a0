import { expect, test } from 'vitest';
import { db } from '@/lib/platform/db/client';
import { listAll, ok, refused, type Client } from '@/lib/testing/api';
import { openTasks, startLine } from '@/lib/testing/models';
import { newQueue, person, team } from '@/lib/testing/people';
import { newTask } from '@/lib/testing/tasks';
import { passTime, setTime } from '@/lib/testing/time';

const path = (task: { id: string }) => `/tasks/${task.id}/comments`;
const say = (who: Client, task: { id: string }, text: string, mentions?: string[]) =>
  who.post(path(task), { text, mentions });
const texts = async (who: Client, task: { id: string }) =>
  (await listAll(who, `${path(task)}?limit=1`)).map(({ text }) => text);

test('comments follow the case, and a closed task shows none that came after it', async () => {
  setTime();
  const { ann, bob, system } = await team();
  const steps = [
    { id: 'first', assignee: ann.id },
    { id: 'second', assignee: bob.id },
  ];
  const { task, instance } = await startLine(system, steps);
  const other = await startLine(system, steps);
  await ok(say(ann, task, '<b>one</b>'));
  await ok(ann.command(task, 'complete'));
  passTime(1000);
  const [second] = await openTasks(system, instance);
  await ok(say(bob, second, 'two'));

  expect(await texts(bob, second)).toEqual(['two', '<b>one</b>']);
  expect(await texts(ann, task)).toEqual(['<b>one</b>']);
  expect(await texts(ann, other.task)).toEqual([]);
  await refused(say(ann, task, 'late'), 'task_closed');
});

test('O1 those who see only the header, or nothing, neither read nor write', async () => {
  const { group, ann, outsider, manager, system } = await team();
  const { task } = await startLine(system, [{ id: 'a', candidateGroups: group }]);
  await ok(say(ann, task, 'The salary is 1'));
  for (const who of [outsider, manager, system]) {
    await refused(who.get(path(task)), 'not_eligible');
    await refused(who.get(`/tasks/${task.id}/mentionable`), 'not_eligible');
    await refused(say(who, task, 'Hello'), 'not_eligible');
  }
  await ok(ann.command(task, 'complete', { claim: true }));
  expect(await texts(system, task)).toEqual(['The salary is 1']);
  expect(await db().auditEntry.count({ where: { actor: system.id, action: 'task.read' } })).toBe(1);
});

test('R7 a locked task takes comments', async () => {
  const { ann, manager } = await team();
  const task = await newTask(manager, { holder: ann.id });
  await ok(manager.patch(`/tasks/${task.id}`, { locked: true }));
  await ok(say(ann, task, 'Why is this locked?'));
  expect(await texts(manager, task)).toEqual(['Why is this locked?']);
});

test('only people who may open the task are suggested, and can be mentioned', async () => {
  const { group, ann, bob, outsider, manager, system } = await team();
  const [excluded, outsideQueue, gone] = [
    await person({ groups: [group] }),
    await person({ groups: [group] }),
    await person({ groups: [group] }),
  ];
  const { task } = await startLine(system, [
    { id: 'a', candidateGroups: group, properties: { excludedUsers: excluded.id } },
  ]);
  const users = [ann, bob, outsider, excluded, gone].map(({ id }) => id);
  await ok(manager.command(task, 'enqueue', { queue: await newQueue(manager, { users }) }));
  await ok(system.put(`/users/${gone.id}`, { active: false }));

  const suggest = async (q: string) =>
    (await ok(ann.get(`/tasks/${task.id}/mentionable?q=${q}`))).items;
  expect(await suggest('')).toEqual([{ id: bob.id, name: bob.id }]);
  expect(await suggest('%25')).toEqual([]);
  for (const { id } of [outsider, excluded, outsideQueue, gone, manager, { id: 'ghost' }]) {
    expect((await refused(say(ann, task, 'Hi', [id]), 'invalid_request')).detail).toContain(id);
  }
  expect(await texts(ann, task)).toEqual([]);
  expect((await ok(say(ann, task, 'Hi', [bob.id.toUpperCase(), bob.id]))).mentions).toEqual(
    await suggest('BOB'),
  );
});

test('a name typed in full notifies, and one who cannot open the task is reported', async () => {
  const { group, ann, bob, outsider, manager, system } = await team();
  const [short, greek] = [await person({ groups: [group] }), await person({ groups: [group] })];
  const names = [
    [bob, 'Zoë Müller-Lee'],
    [short, 'Zoë Müller'],
    [greek, 'Άννα Ω'],
    [outsider, 'Otto Out'],
  ] as const;
  for (const [{ id }, name] of names) await ok(system.put(`/users/${id}`, { name }));
  const task = await newTask(manager, { role: group });
  const mentioned = async (text: string) =>
    (await ok(say(ann, task, text))).mentions.map(({ id }) => id);

  expect(await mentioned('Ask (@zoe MULLER-lee).')).toEqual([bob.id]);
  expect(await mentioned('@Zoë Müller, please')).toEqual([short.id]);
  expect(await mentioned('@άννα ω')).toEqual([greek.id]);
  expect(await mentioned(`@${bob.id}.`)).toEqual([bob.id]);
  expect(await mentioned('@Zoë Müllers x@Zoë Müller @Zoë')).toEqual([]);
  expect(await db().notification.count({ where: { userId: short.id, kind: 'mentioned' } })).toBe(1);

  const otto = { id: outsider.id, name: 'Otto Out' };
  const preview = await ok(ann.post(`/tasks/${task.id}/comments/preview`, { text: '@Otto Out' }));
  expect(preview.items).toEqual([{ ...otto, canOpen: false }]);
  expect(await ok(say(ann, task, '@Otto Out'))).toMatchObject({
    mentions: [],
    notNotified: [otto],
  });
});

test('once a task is closed, a person reads what mentioned them and nothing else', async () => {
  const { group, ann, bob, outsider, manager, system } = await team();
  const { task } = await startLine(system, [{ id: 'a', candidateGroups: group }]);
  await ok(say(ann, task, 'For Bob', [bob.id]));
  await ok(say(ann, task, 'The salary is 1'));
  await ok(ann.command(task, 'complete', { claim: true }));
  const mentions = `/tasks/${task.id}/mentions`;
  expect((await ok(bob.get(mentions))).items).toMatchObject([{ text: 'For Bob' }]);
  await refused(bob.get(path(task)), 'not_eligible');
  expect((await ok(manager.get(mentions))).items).toEqual([]);
  await refused(outsider.get(mentions), 'not_eligible');
});

test('a comment is deleted by its author only, and is never blank or huge', async () => {
  const { group, ann, bob, manager } = await team();
  const task = await newTask(manager, { role: group });
  for (const text of [' \n', 'x'.repeat(10_001)])
    await refused(say(ann, task, text), 'invalid_request');
  const { id } = await ok(say(ann, task, 'Oops'));
  await refused(bob.delete(`${path(task)}/${id}`), 'not_found');
  await ok(ann.delete(`${path(task)}/${id}`));
  expect(await texts(bob, task)).toEqual([]);
});
