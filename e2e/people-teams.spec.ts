import { startLine, unique } from '@/scripts/testing/http-api';
import { expectAccessible } from './support/expect-accessible';
import { expect, test } from './support/fixtures';

async function pick(page, within, label: string, text: string) {
  await within.getByRole('combobox', { name: label, exact: true }).click();
  await page.keyboard.type(text);
  await page.getByRole('option', { name: text }).first().click();
}

test('an admin makes a team and its lead, who manages just its work; an auditor reads all', async ({
  person,
  system,
}) => {
  const [ours, theirs, name] = [unique('Claim'), unique('Dismissal'), unique('Claims')];
  const claims = await startLine(system, [{ id: 'a', name: ours, candidateGroups: 'nobody' }]);
  const hr = await startLine(system, [{ id: 'a', name: theirs, candidateGroups: 'nobody' }]);
  const [admin, lead] = [await person({ access: 'admin' }), await person()];
  let { page } = admin;
  await page.goto('/admin/teams');
  await page.getByRole('button', { name: 'Add team' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Name').fill(name);
  await dialog.getByLabel('Id', { exact: true }).fill(name);
  await pick(page, dialog, 'Processes', claims.processId);
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('row', { name })).toContainText('Nobody');

  await page.goto(`/admin/people/${lead.id}`);
  await page.getByLabel('Access').selectOption('manager');
  await expect(page.getByText('A manager sees every department')).toBeVisible();
  await expectAccessible(page);
  await pick(page, page, 'Make them a team’s lead instead', name);
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(
    page.getByText(`They lead it, because it names them. Processes: ${claims.processId}`),
  ).toBeVisible();
  expect(await system.get(`/users/${lead.id}`)).toMatchObject({ access: 'worker' });

  page = lead.page;
  const failures: string[] = [];
  const note = (response) => response.status() >= 400 && failures.push(response.url());
  page.on('response', note);
  await page.goto('/manage');
  for (const screen of [
    'Reports',
    'Queues',
    'Cover',
    'Instances',
    'Needs attention',
    'All tasks',
  ]) {
    await page
      .getByRole('navigation', { name: 'Main' })
      .getByRole('link', { name: screen })
      .click();
    await expect(page.getByRole('heading', { name: screen, level: 1 })).toBeVisible();
  }
  await expect(page.getByRole('row')).toHaveText([/Task/, new RegExp(ours)]);
  await page.goto(`/manage/instances/${claims.instance.id}`);
  await expect(page.getByRole('button', { name: 'Cancel instance' })).toBeVisible();

  page = (await person({ access: 'auditor' })).page;
  page.on('response', note);
  await page.goto(`/manage/tasks?q=${theirs}`);
  await expect(page.getByRole('row', { name: theirs })).toBeVisible();
  await expect(page.getByRole('table').getByRole('checkbox')).toHaveCount(0);
  await page.goto(`/manage/instances/${hr.instance.id}`);
  await expect(page.getByRole('link', { name: theirs }).first()).toBeVisible();
  await expect(page.getByRole('button', { name: 'Cancel instance' })).toHaveCount(0);
  await page.getByRole('link', { name: 'Audit log' }).click();
  await expect(page.getByRole('row', { name: `Team saved ${name}` }).first()).toBeVisible();
  expect(failures).toEqual([]);
});

test('a person is told of a token that an admin makes for them', async ({ person }) => {
  const { page } = await person();
  await page.goto('/');
  await page.getByRole('button', { name: /Notifications/ }).click();
  await page.getByRole('link', { name: /made an API token that acts as you/ }).click();
  await expect(page.getByRole('table', { name: 'API tokens' })).toContainText('test');
});
