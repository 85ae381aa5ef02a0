import { createPerson, startLine, unique } from '@/scripts/testing/http-api';
import { expect, test } from './support/fixtures';
import {
  action,
  moreActions,
  openHistory,
  openTask,
  pane,
  row,
  rows,
  title,
  toasts,
  view,
} from './support/inbox';

test('R10 a queue is worked with Next task, most urgent first', async ({ system, person }) => {
  const { id, page } = await person();
  const queue = unique('queue');
  await system.put(`/queues/${queue}`, { name: 'Help desk', users: [id] });
  await system.post('/tasks', { name: 'Order toner', queue });
  await system.post('/tasks', { name: 'Server is down', queue, priority: 100 });
  await page.goto('/');
  await expect(view(page, 'Help desk')).toHaveText('Help desk 2');
  await view(page, 'Help desk').click();

  await page.getByRole('button', { name: 'Next task' }).click();
  await expect(title(page)).toHaveText('Server is down');
  await expect(rows(page)).toHaveText([/Order toner/]);
  await action(page, 'Complete').click();
  await expect(title(page)).toHaveText('Order toner');
  await action(page, 'Claim and complete').click();
  await expect(view(page, 'Help desk')).toHaveText('Help desk');

  await page.getByRole('button', { name: 'Next task' }).click();
  await expect(toasts(page).filter({ hasText: 'Nothing is waiting for you' })).toBeVisible();
});

test('a task and its history call people, roles and queues by name', async ({ system, person }) => {
  const { id, page } = await person({ name: 'Meg Moss', access: 'manager' });
  const [role, queue] = [unique('role'), unique('queue')];
  await system.put(`/groups/${role}`, { name: 'Porters' });
  await system.put(`/queues/${queue}`, { name: 'Post room' });
  const task = await system.post('/tasks', { name: 'Sort post', holder: id });
  await system.post(`/tasks/${task.id}/offer`, { role });
  await system.post(`/tasks/${task.id}/enqueue`, { queue });
  await openTask(page, task);
  await expect(pane(page)).toContainText('RolePorters');
  await expect(await openHistory(page)).toContainText(
    /for Meg Moss.*to the role Porters.*to the queue Post room/,
  );
});

test('search, filter and sort live in the URL', async ({ person }) => {
  const { id, api, page } = await person();
  await api.post('/tasks', {
    name: 'Pay rent',
    holder: id,
    priority: 80,
    dueAt: '2099-01-01T00:00:00Z',
  });
  await api.post('/tasks', { name: 'Pay tax', holder: id, dueAt: '2020-01-01T00:00:00Z' });
  await api.post('/tasks', { name: 'Water plants', holder: id });
  await page.goto('/');

  await page.getByRole('searchbox').fill('PAY');
  await expect(rows(page)).toHaveText([/Pay rent/, /Pay tax.*Overdue/]);
  await page.getByRole('button', { name: 'Sort' }).click();
  await page.getByRole('menuitemradio', { name: 'Due date' }).click();
  await expect(page).toHaveURL('/?q=PAY&sort=due');
  await page.reload();
  await expect(rows(page)).toHaveText([/Pay tax/, /Pay rent/]);

  await page.getByRole('button', { name: 'Filter' }).click();
  await page.getByRole('menuitemradio', { name: 'Overdue' }).click();
  await expect(rows(page)).toHaveText([/Pay tax/]);
  await page.getByRole('searchbox').fill('plants');
  await page.getByRole('button', { name: 'Clear search and filters' }).click();
  await expect(rows(page)).toHaveCount(3);
  await expect(page.getByRole('searchbox')).toHaveValue('');
});

test('a snooze is picked in the person’s time zone, and ends by itself', async ({ person }) => {
  const { id, api, page } = await person({}, { timezoneId: 'Asia/Tokyo' });
  const task = await api.post('/tasks', { name: 'Chase supplier', holder: id });
  await openTask(page, task);
  await action(page, 'Snooze').click();
  await page.getByLabel('Another time (Asia/Tokyo)').fill('2099-03-01T09:00');
  await page.keyboard.press('Enter');
  await expect(view(page, 'Snoozed')).toHaveText('Snoozed 1');
  await expect(rows(page)).toHaveCount(0);
  expect((await api.get(`/tasks/${task.id}`)).followUpAt).toBe('2099-03-01T00:00:00.000Z');

  await api.patch(`/tasks/${task.id}`, { followUpAt: new Date(Date.now() + 3000) });
  await expect(row(page, 'Chase supplier')).toBeVisible();
  await expect(view(page, 'Snoozed')).toHaveText('Snoozed');
});

test('a standalone task is created, routed, edited, locked, cancelled and reopened', async ({
  system,
  person,
}) => {
  const queue = unique('queue');
  await system.put(`/queues/${queue}`, { name: queue });
  const { page } = await person({ access: 'manager' });
  await page.goto('/');
  await page.getByRole('button', { name: 'New task' }).click();
  await page.getByLabel('Name').fill('<i>Fix</i> the door');
  await page.getByLabel('For', { exact: true }).selectOption('Decide later');
  await page.getByRole('button', { name: 'Create task' }).click();
  await expect(row(page, '<i>Fix</i> the door')).toContainText('Not routed');

  await moreActions(page, 'Move to a queue');
  await page.getByRole('combobox', { name: 'Queue' }).click();
  await page.getByPlaceholder('Search queues').fill(queue);
  await page.getByRole('option', { name: queue }).click();
  await page.getByRole('button', { name: 'Move', exact: true }).click();
  await expect(row(page, 'the door')).toContainText(queue);

  await moreActions(page, 'Edit');
  await page.getByLabel('Name').fill('Fix the gate');
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(title(page)).toHaveText('Fix the gate');
  await moreActions(page, 'Lock');
  await expect(row(page, 'Fix the gate')).toContainText('Locked');
  await expect(action(page, 'Reassign')).toBeHidden();

  await moreActions(page, 'Cancel task');
  await page.getByRole('button', { name: 'Cancel task' }).click();
  await expect(pane(page)).toContainText('This task was cancelled.');
  await expect(rows(page)).toHaveCount(0);
  await moreActions(page, 'Reopen');
  await expect(row(page, 'Fix the gate')).toContainText(queue);
});

test('a task’s link survives sign-in, and an ended session keeps the form', async ({
  system,
  page,
}) => {
  const password = 'a long passphrase';
  const { id } = await createPerson(system, { password });
  const form = [{ type: 'textfield', key: 'remark', label: 'Remark' }];
  const { task, instance } = await startLine(system, [{ id: 'check', assignee: id, form }]);
  async function signIn(tab) {
    await tab.getByLabel(/^User/).fill(id);
    await tab.getByLabel('Password', { exact: true }).fill(password);
    await tab.getByRole('button', { name: 'Sign in', exact: true }).click();
    await expect(view(tab, 'Mine')).toBeVisible();
  }
  await page.goto(`/tasks/${task.id}?sort=due`);
  await signIn(page);
  await expect(page).toHaveURL(`/tasks/${task.id}?sort=due`);

  await pane(page).getByLabel('Remark').fill('Typed before lunch');
  await page.context().clearCookies();
  await action(page, 'Complete').click();
  const opened = page.context().waitForEvent('page');
  await page.getByRole('link', { name: 'Sign in again' }).click();
  await signIn(await opened);
  await action(page, 'Complete').click();
  await expect(title(page)).toBeHidden();
  expect((await system.get(`/instances/${instance.id}`)).variables.remark).toBe(
    'Typed before lunch',
  );
});

test('dates follow the person’s own time zone and locale, not the browser’s', async ({
  system,
  person,
}) => {
  const { id, api, page } = await person();
  await api.patch('/me', { timeZone: 'Asia/Tokyo', locale: 'de-DE' });
  const moment = '2099-03-01T20:00:00Z';
  const form = [
    { type: 'datetime', subtype: 'date', key: 'day', dateLabel: 'Booked for', readonly: true },
    { type: 'datetime', subtype: 'datetime', key: 'moment', dateLabel: 'Lands', readonly: true },
  ];
  const { task } = await startLine(system, [{ id: 'a', assignee: id, dueDate: moment, form }], {
    day: '2099-03-01',
    moment,
  });
  await openTask(page, task);
  await expect(pane(page).getByRole('definition').filter({ hasText: '2099' })).toHaveText(
    '02.03.2099, 05:00',
  );
  await expect(pane(page).getByLabel('Lands')).toHaveValue('02.03.2099, 05:00');
  await expect(pane(page).getByLabel('Booked for')).toHaveValue('01.03.2099');
});

test('a list or task that fails to load says so, and can be tried again', async ({ person }) => {
  const { id, api, page } = await person();
  const task = await api.post('/tasks', { name: 'Order toner', holder: id });
  await page.route(/api\/v1\/tasks(\?|\/\d+$)/, (route) => route.abort());
  await page.goto(`/tasks/${task.id}`);
  const failures = page.getByRole('alert').filter({ hasText: 'can’t be reached' });
  await expect(failures).toHaveCount(2);

  await page.unrouteAll();
  await action(page, 'Try again').click();
  await expect(title(page)).toHaveText('Order toner');
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(rows(page)).toHaveText([/Order toner/]);
});
