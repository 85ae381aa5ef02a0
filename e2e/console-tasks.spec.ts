import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { createPerson, startLine, unique } from '@/scripts/testing/http-api';
import { expectAccessible } from './support/expect-accessible';
import { expect, test } from './support/fixtures';

const selection = (page: Page) => page.getByRole('group', { name: 'Selection' });
const begin = (page: Page, name: string) => selection(page).getByRole('button', { name }).click();
const confirm = (page: Page, name: string) =>
  page.getByRole('dialog').getByRole('button', { name }).click();

async function pick(page: Page, name: string) {
  await page.getByPlaceholder(/^Search (people|groups|queues)/).fill(name);
  await page.getByRole('option', { name }).click();
}

test('a selection across pages is previewed, then spread evenly', async ({ person, system }) => {
  const { page } = await person({ access: 'manager' });
  const [word, queue] = [unique('batch'), unique('queue')];
  const [ann, bob] = [await createPerson(system), await createPerson(system)];
  await system.put(`/queues/${queue}`, { users: [ann.id, bob.id] });
  for (let n = 1; n <= 54; n++) await system.post('/tasks', { name: `${word} ${n}`, queue });
  const locked = await system.post('/tasks', { name: `${word} locked`, queue });
  await system.patch(`/tasks/${locked.id}`, { locked: true });

  await page.goto(`/manage/tasks?queue=${queue}`);
  await page.getByRole('checkbox', { name: 'Select all shown' }).check();
  await expect(selection(page)).toContainText('50 selected');
  await begin(page, 'Select all that match');
  await expect(selection(page)).toContainText('55 selected');
  await expectAccessible(page);

  await begin(page, 'Reassign');
  await pick(page, ann.name);
  await pick(page, bob.name);
  const preview = page.getByRole('region', { name: 'Preview' });
  await expect(preview).toContainText(`27 to ${ann.name}`);
  await expect(preview.getByRole('listitem')).toHaveText([new RegExp(`${word} locked.*locked`)]);
  await expectAccessible(page);
  expect((await ann.api.get('/tasks')).items).toEqual([]);

  await confirm(page, 'Reassign 54 tasks');
  await expect(selection(page)).toContainText('1 selected');
  for (const { api } of [ann, bob]) expect((await api.get('/tasks')).items).toHaveLength(27);

  await page.getByRole('combobox', { name: 'Holding' }).selectOption('Unheld');
  await expect(page.getByRole('table', { name: 'Tasks' }).getByRole('link')).toHaveText([
    `${word} locked`,
  ]);
  await expect(selection(page)).toHaveCount(0);
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Export CSV' }).click();
  const csv = await readFile(await (await download).path(), 'utf8');
  expect(csv.trim().split('\r\n')).toEqual([
    expect.stringContaining('holder'),
    expect.stringContaining(`${word} locked`),
  ]);
});

test('a task is reassigned, released, offered, enqueued and reprioritised', async ({
  person,
  system,
}) => {
  const { page } = await person({ access: 'manager' });
  const [group, queue] = [unique('group'), unique('queue')];
  const ann = await createPerson(system, { groups: [group] });
  const outsider = await createPerson(system);
  await system.put(`/queues/${queue}`, { groups: [group] });
  const { processId, task } = await startLine(system, [{ id: 'Check', candidateGroups: group }]);
  const expectTask = (fields: Record<string, unknown>) =>
    expect.poll(() => system.get(`/tasks/${task.id}`)).toMatchObject(fields);
  async function inBulk(action: string, choose?: () => Promise<unknown>) {
    await page.getByRole('checkbox', { name: 'Select Check' }).check();
    await begin(page, action);
    await choose?.();
    await confirm(page, `${action} 1 task`);
    await expect(page.getByRole('dialog')).toHaveCount(0);
  }
  const pickFrom = (label: string, name: string) => async () => {
    await page.getByRole('dialog').getByRole('combobox', { name: label }).click();
    await pick(page, name);
  };

  await page.goto(`/manage/tasks?processId=${processId}`);
  await page.getByRole('button', { name: 'Reassign Check' }).click();
  await page.getByRole('option', { name: ann.name }).click();
  await confirm(page, `Reassign to ${ann.name}`);
  await expect(page.getByRole('cell', { name: ann.name })).toBeVisible();

  await inBulk('Reassign', async () => {
    await pick(page, outsider.name);
    await expect(page.getByText('1 task would be refused')).toBeVisible();
    await page.getByLabel('Reason for an override').fill('Ann is ill');
  });
  await expectTask({ holder: outsider.id });
  await inBulk('Release');
  await expectTask({ holder: null });
  await inBulk('Offer', pickFrom('Role', group));
  await inBulk('Enqueue', pickFrom('Queue', queue));
  await inBulk('Reprioritise', () =>
    page.getByRole('combobox', { name: 'Priority' }).selectOption('Urgent'),
  );
  await expectTask({ role: group, queue, priority: 100 });
});
