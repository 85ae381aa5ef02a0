import type { Page } from '@playwright/test';
import { createPerson, startLine, unique } from '@/scripts/testing/http-api';
import { expectAccessible } from './support/expect-accessible';
import { expect, test } from './support/fixtures';

const dialogButton = (page: Page, name: string) =>
  page.getByRole('dialog').getByRole('button', { name, exact: true });

async function pick(page: Page, label: string, name: string) {
  await page.getByRole('combobox', { name: label }).click();
  await page.keyboard.type(name);
  await page.getByRole('option', { name }).click();
}

test('a manager covers for somebody on sick leave, and the task comes back', async ({
  person,
  system,
}) => {
  const [ill, substitute] = [
    await person({ name: unique('Ill') }),
    await person({ name: unique('Sub') }),
  ];
  const { page } = await person({ access: 'manager' });
  await startLine(system, [{ id: 'sign', name: 'Sign the lease', assignee: ill.id }]);
  await substitute.page.goto('/');

  await page.goto('/manage/cover');
  await page.getByRole('button', { name: 'Add absence' }).click();
  await pick(page, 'Who is away', ill.name);
  await page.getByLabel('Last day').fill('2099-01-01');
  await pick(page, 'Substitute', substitute.name);
  await expectAccessible(page);
  await dialogButton(page, 'Save').click();

  await expect(page.getByRole('row', { name: ill.name })).toContainText('1 covered');
  await expect(substitute.page.getByText('Sign the lease').first()).toBeVisible();
  await expectAccessible(page);

  await ill.page.goto('/account/absence');
  await expect(ill.page.getByRole('row', { name: substitute.name })).toBeVisible();
  await expectAccessible(ill.page);
  await ill.page.getByRole('button', { name: 'End now' }).click();
  await dialogButton(ill.page, 'End now').click();
  await expect(ill.page.getByText('No absences')).toBeVisible();
  expect((await ill.api.get('/tasks')).items).toMatchObject([{ name: 'Sign the lease' }]);
});

test('offboarding moves what it can, and the attention list rescues the rest', async ({
  person,
  system,
}) => {
  const group = unique('group');
  const leaver = await createPerson(system, { name: unique('Leaver'), groups: [group] });
  const heir = await createPerson(system, { name: unique('Heir'), groups: [group] });
  const { page } = await person({ access: 'admin' });
  await leaver.api.post(
    `/tasks/${(await startLine(system, [{ id: 'a', name: 'Shared', candidateGroups: group }])).task.id}/claim`,
  );
  await startLine(system, [{ id: 'b', name: 'Personal', assignee: leaver.id }]);

  await page.goto(`/admin/people/${leaver.id}`);
  await page.getByRole('button', { name: 'Deactivate' }).click();
  await expect(page.getByRole('dialog')).toContainText('They hold 2 tasks');
  await pick(page, 'Give them to', heir.name);
  await expect(page.getByRole('region', { name: 'Preview' })).toContainText(`1 to ${heir.name}`);
  await dialogButton(page, 'Deactivate').click();
  await expect(page.getByText('Finished: 1 moved, 0 released, 1 not moved, of 2.')).toBeVisible();
  await expect(page.getByRole('row', { name: 'Personal' })).toContainText('is not eligible');
  await expectAccessible(page);

  await page.goto(`/manage/attention?holder=${leaver.id}`);
  await expect(page.getByRole('row', { name: 'Personal' })).toContainText('Holder inactive');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Who can?' }).click();
  await pick(page, 'Person', heir.name);
  await expect(
    page.getByText(`${heir.name} cannot do this task: the model assigns it to ${leaver.name}.`),
  ).toBeVisible();
  await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click();

  await page.getByRole('button', { name: 'Override' }).click();
  await page.getByRole('dialog').getByRole('combobox').fill(heir.name);
  await page.getByRole('option', { name: heir.name }).click();
  await page
    .getByRole('dialog')
    .getByRole('textbox', { name: /reason/i })
    .fill('They took over');
  await page.getByRole('dialog').locator('button[type=submit]').click();
  await expect(page.getByText('Nothing to do here')).toBeVisible();
  expect((await heir.api.get('/tasks')).items.map(({ name }) => name)).toEqual([
    'Shared',
    'Personal',
  ]);
});

test('a manager creates a queue and edits its members', async ({ person, system }) => {
  const member = await createPerson(system, { name: unique('Member') });
  const { page } = await person({ access: 'manager' });
  const id = unique('desk');

  await page.goto(`/manage/queues?q=${id}`);
  await page.getByRole('button', { name: 'Add queue' }).click();
  await page.getByLabel('Name').fill('Front desk');
  await page.getByLabel('Id', { exact: true }).fill(id);
  await page.getByLabel('Take back untouched').fill('90');
  await expectAccessible(page);
  await dialogButton(page, 'Save').click();
  await expect(page.getByRole('row', { name: 'Front desk' })).toContainText('Nobody');

  await page.getByRole('button', { name: 'Edit Front desk' }).click();
  await pick(page, 'People', member.name);
  await dialogButton(page, 'Save').click();
  await expect(page.getByRole('row', { name: 'Front desk' })).toContainText(member.name);
  expect(await system.get(`/queues/${id}`)).toMatchObject({
    users: [member.id],
    returnAfterMinutes: 90,
  });
  await expectAccessible(page);
});

test('an admin sets the working calendar, and removes it', async ({ person, system }) => {
  const { page } = await person({ access: 'admin' }, { timezoneId: 'Europe/Berlin' });
  await page.goto('/admin/calendar');
  await page.getByLabel('Friday').uncheck();
  await page.getByLabel('Holidays').fill('25.12.2030');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByLabel('Holidays')).toHaveAccessibleDescription(
    /^“25.12.2030” is not a date/,
  );
  await expectAccessible(page);

  await page.getByLabel('Holidays').fill('2030-12-26\n 2030-12-25, ');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('Calendar saved')).toBeVisible();
  expect((await system.get('/calendar')).calendar).toMatchObject({
    timeZone: 'Europe/Berlin',
    days: [1, 2, 3, 4],
    holidays: ['2030-12-25', '2030-12-26'],
  });

  await page.getByLabel('Monday').uncheck();
  const { calendar } = await system.get('/calendar');
  await system.put('/calendar', { ...calendar, holidays: ['2030-12-25'] });
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByLabel('Holidays')).toHaveValue('2030-12-25');
  expect((await system.get('/calendar')).calendar.days).toEqual([2, 3, 4]);
  await page.getByRole('button', { name: 'Count all time' }).click();
  await expect(page.getByText('No calendar is set')).toBeVisible();
});
