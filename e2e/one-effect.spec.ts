import { resolve } from 'node:path';
import type { Page } from '@playwright/test';
import { range } from 'es-toolkit';
import { createPerson, unique } from '@/scripts/testing/http-api';
import { expect, test } from './support/fixtures';
import { action, createTasks, openTask, row, rows, title, toasts } from './support/inbox';
import { intercept } from './support/intercept';

const dialog = (page: Page) => page.getByRole('dialog').last();
const button = (page: Page, name: string) =>
  dialog(page).getByRole('button', { name, exact: true });
const names = async (api, view = 'mine') =>
  (await api.get(`/tasks?view=${view}`)).items.map(({ name }) => name);

/** Lets the next `count` POSTs take effect, and cuts off their answers. */
async function loseAnswers(page: Page, url: string, count: number) {
  await intercept(page, url, async (route) => {
    if (route.request().method() !== 'POST' || count-- <= 0) return route.fallback();
    await route.fetch();
    await route.abort();
  });
}

test(
  'a lost answer is asked for again, and nothing happens twice',
  { tag: '@smoke' },
  async ({ person }) => {
    const { api, page } = await person({ access: 'admin' });
    async function newTask() {
      await page.getByRole('button', { name: 'New task' }).click();
      await dialog(page).getByRole('textbox').first().fill('Water plants');
      await page.keyboard.press('Enter');
    }
    await page.goto('/');
    await loseAnswers(page, '**/api/v1/tasks', 3);
    await newTask();
    await expect(dialog(page).getByRole('alert')).toContainText('may or may not');
    await page.keyboard.press('Enter');
    await expect(dialog(page)).toBeHidden();
    expect(await names(api)).toEqual(['Water plants']);
    await newTask();
    await expect(rows(page)).toHaveCount(2);

    await loseAnswers(page, '**/complete', 1);
    await action(page, 'Complete').click();
    await expect(toasts(page).filter({ hasText: 'Completed “Water plants”' })).toBeVisible();
    expect(await names(api)).toHaveLength(1);

    const hook = unique('hook');
    await page.goto('/admin/integrations');
    await loseAnswers(page, '**/api/v1/distributors', 1);
    await page.getByRole('button', { name: 'New webhook' }).click();
    await page.getByLabel('Name').fill(hook);
    await page.getByLabel('Address').fill(new URL('/api/health', page.url()).href);
    await button(page, 'Save').evaluate((save: HTMLElement) => [save.click(), save.click()]);
    await expect(page.getByLabel('New signing key')).toHaveValue(/^whsec_/);
    const made = (await api.get('/distributors')).items.filter(({ name }) => name === hook);
    for (const { id } of made) await api.delete(`/distributors/${id}`);
    expect(made).toHaveLength(1);
  },
);

test('presses meant for one task never reach the next', async ({ system, person }) => {
  const { id, api, page } = await person();
  const [first] = await createTasks(system, ['A', 'B', 'C', 'D'], { holder: id });
  // The pause after a completion ends only when the test moves the page's clock on.
  await page.clock.setFixedTime('2030-01-01T09:00Z');
  await openTask(page, first);
  await expect(rows(page)).toHaveCount(4);
  const completions: string[] = [];
  page.on(
    'request',
    (request) => request.url().endsWith('/complete') && completions.push(request.url()),
  );
  const { x, y } = (await action(page, 'Complete').boundingBox())!;

  await page.getByLabel('Search tasks').press('Control+Enter');
  await action(page, 'Complete').dblclick();
  await expect(title(page)).toHaveText('B');
  await expect(action(page, 'Complete')).toBeVisible();
  await page.mouse.click(x + 9, y + 9);
  await page.clock.setFixedTime('2030-01-01T09:01Z');
  await action(page, 'Complete').hover();
  expect(completions).toHaveLength(1);

  await page.keyboard.press('Control+Enter');
  await expect(title(page)).toHaveText('C');
  for (let presses = 0; presses < 5; presses++)
    await page.keyboard.press('Control+Enter', { delay: 100 });
  await page.clock.setFixedTime('2030-01-01T09:02Z');
  await action(page, 'Complete').hover();
  expect(await names(api)).toEqual(['C', 'D']);
});

test('keys wait for the list that was searched for', async ({ system, person }) => {
  const { id, api, page } = await person();
  const [apples] = await createTasks(system, ['Apples', 'Bread', 'Cheese'], { holder: id });
  await openTask(page, apples);
  await expect(rows(page)).toHaveCount(3);
  const held = [];
  await intercept(page, /q=chee/, (route) => held.push(route));
  await page.getByLabel('Search tasks').fill('chee');
  for (const key of ['ArrowDown', 'a', 'r', 'Control+Enter']) await page.keyboard.press(key);
  await expect.poll(() => held.length).toBeGreaterThan(0);
  await page.unrouteAll();
  await expect(title(page)).toHaveText('Cheese');
  expect(await names(api)).toHaveLength(3);

  await page.getByLabel('Search tasks').fill('nothing');
  await page.getByRole('button', { name: 'Clear search' }).dispatchEvent('click');
  await expect(page.getByLabel('Search tasks')).toHaveValue('');
});

test('a long list reads only the pages in sight, and the rest catch up', async ({
  system,
  person,
}) => {
  const { id, page } = await person();
  const tasks = await createTasks(
    system,
    range(230).map((n) => `Chore ${n}.`),
    { holder: id },
  );
  async function scrollTo(name: string, by: number) {
    await page.getByRole('region', { name: 'Task list' }).hover();
    await expect(async () => {
      await page.mouse.wheel(0, by);
      await expect(row(page, name)).toBeInViewport({ timeout: 500 });
    }).toPass();
    expect(await rows(page).count()).toBeLessThan(40);
  }
  await page.goto('/');
  await scrollTo('Chore 229.', 9000);

  const cursors = new Set();
  page.on('request', (request) => {
    const { pathname, searchParams } = new URL(request.url());
    if (pathname === '/api/v1/tasks') cursors.add(searchParams.get('cursor'));
  });
  await system.post(`/tasks/${tasks[0].id}/cancel`);
  await system.patch(`/tasks/${tasks[228].id}`, { priority: 90 });
  await expect(row(page, 'Chore 228.')).toBeHidden();
  expect([...cursors]).toEqual([expect.any(String)]);

  await scrollTo('Chore 228.', -30_000);
  await expect(rows(page).nth(1)).toContainText('Chore 1.');
});

test(
  'a stale queue page keeps what others changed; names are picked as typed',
  { tag: '@smoke' },
  async ({ system, person }) => {
    const [ann, bob, cy] = [
      await createPerson(system, { name: unique('Ann') }),
      await createPerson(system, { name: unique('Bob') }),
      await createPerson(system, { name: unique('Cy') }),
    ];
    const { page } = await person({ access: 'manager' });
    const id = unique('desk');
    await system.put(`/queues/${id}`, { name: 'Desk', users: [ann.id] });
    await page.goto(`/manage/queues?q=${id}`);
    await page.getByRole('button', { name: 'Edit Desk' }).click();
    await system.put(`/queues/${id}`, { users: [], returnAfterMinutes: 5 });

    await page.getByRole('combobox', { name: 'People' }).focus();
    for (const { name } of [bob, cy]) {
      await page.keyboard.type(`${name}\n`);
      await expect(button(page, `Remove ${name}`)).toBeVisible();
      await expect(page.getByRole('combobox', { name: 'People' })).toBeFocused();
    }
    await page.getByLabel('Name').fill('x'.repeat(501));
    await button(page, 'Save').click();
    await expect(dialog(page).getByRole('alert')).toHaveText(['Use at most 500 characters.']);
    await page.getByLabel('Name').fill('Desk');
    await button(page, 'Save').click();
    await expect(dialog(page)).toBeHidden();
    expect(await system.get(`/queues/${id}`)).toMatchObject({
      users: [bob.id, cy.id],
      returnAfterMinutes: 5,
    });

    const task = await system.post('/tasks', { name: 'Sort post', queue: id });
    await page.getByRole('button', { name: 'Delete Desk' }).click();
    await button(page, 'Delete queue').click();
    await expect(dialog(page)).toContainText('still has open tasks');
    await system.post(`/tasks/${task.id}/cancel`);
    await button(page, 'Delete queue').click();
    await expect(page.getByText('No queues found')).toBeVisible();
  },
);

test('dropped folders keep their forms of the same name', async ({ person, system }) => {
  const { page } = await person({ access: 'admin' });
  await page.goto('/admin/processes');
  const { x, y } = (await page.getByLabel('Drop BPMN').boundingBox())!;
  const browser = await page.context().newCDPSession(page);
  const files = page.getByRole('list', { name: 'Files' });
  for (const example of ['leave-request', 'vendor-review']) {
    const data = { items: [], files: [resolve('examples', example)], dragOperationsMask: 1 };
    await expect(async () => {
      for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
        await browser.send('Input.dispatchDragEvent', { type, x: x + 30, y: y + 30, data });
      await expect(files).toContainText(`${example}.bpmn`, { timeout: 3000 });
    }).toPass();
  }
  await page.getByRole('button', { name: 'Deploy', exact: true }).click();
  await expect(files).toBeHidden();
  for (const id of ['leave-request', 'vendor-review'])
    expect((await system.get(`/processes/${id}`)).form.id).toBe(`${id}-start`);
});
