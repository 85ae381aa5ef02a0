import { randomBytes } from 'node:crypto';
import { parse } from 'content-disposition';
import { expect, test } from 'vitest';
import { MAX_FILE_BYTES } from '@/engine/tasks/attachments';
import { MAX_FILES } from '@/lib/collaboration/store/attachments';
import { listAll, nobody, ok, refused, type Client } from '@/lib/testing/api';
import { lineModel } from '@/lib/testing/line-model';
import { openTasks, startLine, upload } from '@/lib/testing/models';
import { team, unique } from '@/lib/testing/people';
import { newTask } from '@/lib/testing/tasks';
import { passTime } from '@/lib/testing/time';
import { chores } from './chores';

const path = (task: { id: string }, file?: { id: string }) =>
  `/tasks/${task.id}/attachments${file ? `/${file.id}` : ''}`;
const attach = (
  who: Client,
  task: { id: string },
  name = 'a.txt',
  content: string | Uint8Array = 'text',
) => who.post(path(task), upload({ [name]: content }));
const names = async (who: Client, task: { id: string }) =>
  (await listAll(who, path(task))).map(({ name }) => name);

test('the file attached in step one is there, byte for byte, in step three', async () => {
  const { ann, bob, system } = await team();
  const { task, instance } = await startLine(system, [
    { id: 'a', assignee: ann.id },
    { id: 'b', assignee: ann.id },
    { id: 'c', assignee: bob.id },
  ]);
  const bytes = randomBytes(100_000);
  const file = await ok(attach(ann, task, 'Rechnung März 请求.pdf', bytes));
  expect(file).toMatchObject({ size: 100_000, author: ann.id, taskName: 'a' });
  await ok(ann.command(task, 'complete'));
  await ok(ann.command((await openTasks(system, instance))[0], 'complete'));

  const [third] = await openTasks(system, instance);
  const response = await bob.send('GET', path(third, file));
  expect(Buffer.from(await response.arrayBuffer()).equals(bytes)).toBe(true);
  expect(parse(response.headers.get('content-disposition')!)).toMatchObject({
    type: 'attachment',
    parameters: { filename: 'Rechnung März 请求.pdf' },
  });
  await refused(ann.delete(path(task, file)), 'task_closed');
});

test('O1 only those who may open a task of the case get its files', async () => {
  const { group, ann, outsider, manager, system } = await team();
  const { task } = await startLine(system, [{ id: 'a', candidateGroups: group }]);
  const file = await ok(attach(ann, task));
  await refused(nobody.get(path(task, file)), 'unauthenticated');
  for (const who of [outsider, manager, system]) {
    await refused(who.get(path(task, file)), 'not_eligible');
    await refused(who.get(path(task)), 'not_eligible');
    await refused(attach(who, task), 'not_eligible');
    await refused(who.get(path(await newTask(who), file)), 'not_found');
    await refused(who.get(`/attachments/${file.id}`), 'not_found');
  }
});

test('a web page is served as a download that cannot run, under a plain name', async () => {
  const { ann } = await team();
  const task = await newTask(ann);
  const body = new FormData();
  body.append(
    'files',
    new File(['<script>1</script>'], '../up/cv\u202Efdp.html', { type: 'text/html' }),
  );
  const { headers } = await ann.get(path(task, await ok(ann.post(path(task), body))));
  expect(await names(ann, task)).toEqual(['cvfdp.html']);
  expect(Object.fromEntries(headers)).toMatchObject({
    'content-type': 'application/octet-stream',
    'content-disposition': expect.stringMatching(/^attachment;/),
    'content-security-policy': expect.stringContaining('sandbox'),
    'x-content-type-options': 'nosniff',
  });
});

test('size and number are limited', async () => {
  const { ann } = await team();
  const task = await newTask(ann);
  await ok(attach(ann, task, 'full.bin', new Uint8Array(MAX_FILE_BYTES)));
  for (const extra of [1, 1_000_000]) {
    const { detail } = await refused(
      attach(ann, task, 'big.bin', new Uint8Array(MAX_FILE_BYTES + extra)),
      'too_large',
    );
    expect(detail).toContain('10 MB');
  }
  await refused(ann.post(path(task), upload({ a: '', b: '' })), 'invalid_request');
  for (let count = 1; count < MAX_FILES; count++) await ok(attach(ann, task, 'empty', ''));
  await refused(attach(ann, task), 'too_large');
});

test('R7 a file is removed by its author only, and a locked task’s files stay as they are', async () => {
  const { group, ann, bob, manager } = await team();
  const task = await newTask(manager, { role: group });
  const [kept, removed] = [
    await ok(attach(ann, task, 'kept')),
    await ok(attach(ann, task, 'removed')),
  ];
  await refused(bob.delete(path(task, removed)), 'not_found');
  await ok(ann.delete(path(task, removed)));
  await ok(manager.patch(`/tasks/${task.id}`, { locked: true }));
  await refused(ann.delete(path(task, kept)), 'task_locked');
  await refused(attach(ann, task), 'task_locked');
  expect(await names(bob, task)).toEqual(['kept']);
});

test('a start form’s file joins the case that its author starts, and an unused one is forgotten', async () => {
  const { ann, bob, outsider, system } = await team();
  const processId = unique('process');
  await ok(
    system.post('/deployments', upload(lineModel(processId, [{ id: 'a', assignee: bob.id }]))),
  );
  const pick = (who: Client, name: string) =>
    ok(who.post('/attachments', upload({ [name]: name })));
  const [own, foreign] = [await pick(ann, 'own'), await pick(outsider, 'foreign')];
  await refused(bob.get(`/attachments/${own.id}`), 'not_found');

  const rows = [{ receipts: [own, foreign].map(({ id, name }) => ({ id, name })) }];
  const [task] = await openTasks(
    system,
    await ok(ann.post('/instances', { processId, variables: { rows } })),
  );
  expect(await names(bob, task)).toEqual(['own']);
  expect((await outsider.get(`/attachments/${foreign.id}`)).text).toBe('foreign');

  passTime(25 * 3600_000);
  await chores[0].run();
  await refused(outsider.get(`/attachments/${foreign.id}`), 'not_found');
  expect((await bob.get(path(task, own))).text).toBe('own');
});
