import {
  createPerson,
  openTasks,
  startLine,
  unique,
  type HttpApi,
} from '@/scripts/testing/http-api';
import { expectAccessible } from './support/expect-accessible';
import { expect, test } from './support/fixtures';
import { shape } from './support/shapes';

/** An instance whose first step somebody has completed. */
async function halfWay(system: HttpApi) {
  const key = unique('order');
  const ann = await createPerson(system, { name: 'Ann Approver' });
  const steps = [
    { id: 'approve', name: 'Approve', assignee: ann.id },
    { id: 'pay', name: 'Pay', assignee: ann.id },
  ];
  const { instance, task } = await startLine(system, steps, { salary: 'top secret' }, key);
  await ann.api.post(`/tasks/${task.id}/complete`, { outputs: { verdict: 'looks fine' } });
  return { key, instance, task };
}

test('a manager finds an instance, sees its path but none of its data, and cancels it', async ({
  person,
  system,
}) => {
  const { page, name } = await person({ access: 'manager' });
  const { key, instance } = await halfWay(system);

  await page.goto('/manage/instances');
  await page.getByRole('searchbox', { name: 'Find by business key' }).fill(key.toUpperCase());
  await expect(page).toHaveURL(/q=ORDER/);
  await expect(page.getByRole('table').getByRole('link')).toHaveCount(1);
  await expect(page.getByRole('row', { name: key })).toContainText('Pay · Ann Approver');
  await expectAccessible(page);
  await page.getByRole('link', { name: key }).click();

  const timeline = page.getByRole('list', { name: 'Timeline' });
  await expect(timeline).toContainText('Ann Approver completed “Approve”');
  await expect(shape(page, 'approve')).toContainClass('is-passed');
  await expect(shape(page, 'pay')).toContainClass('is-current');
  await expect(page.getByRole('button', { name: /variables|submitted/ })).toHaveCount(0);
  await expectAccessible(page);

  await page.getByRole('button', { name: 'History of Approve' }).click();
  await expect(page.getByRole('list', { name: 'History' })).toContainText('completed');
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'Cancel instance' }).click();
  await page.getByLabel('Reason').fill('Ordered twice');
  await page.getByRole('dialog').getByRole('button', { name: 'Cancel instance' }).click();
  await expect(timeline.getByRole('listitem').last()).toContainText(
    `${name} cancelled itOrdered twice`,
  );
  expect(await openTasks(system, instance)).toEqual([]);
});

test("an admin's looks at variables and at a completed task are on request, and logged", async ({
  person,
  system,
}) => {
  const { page, id } = await person({ access: 'admin' });
  const { instance } = await halfWay(system);
  const logged = async () =>
    (await system.get(`/audit?source=admin&actor=${id}`)).items
      .map(({ action }) => action)
      .filter((action) => action !== 'user.signed_in');

  await page.goto(`/manage/instances/${instance.id}`);
  await expect(shape(page, 'pay')).toBeVisible();
  expect(await logged()).toEqual([]);

  await page.getByRole('button', { name: 'Show variables' }).click();
  await expect(page.getByText('top secret')).toBeVisible();
  await page.getByRole('button', { name: 'What was shown and submitted in Approve' }).click();
  await expect(page.getByRole('region', { name: 'Shown' })).toContainText('top secret');
  await expect(page.getByRole('region', { name: 'Submitted' })).toContainText('looks fine');
  await expectAccessible(page);
  expect(await logged()).toEqual(['task.read', 'instance.read']);
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'Edit' }).click();
  await page.getByRole('button', { name: 'Change salary' }).click();
  await page.getByLabel('Value').fill('public');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(page.getByText('public', { exact: true })).toBeVisible();
});
