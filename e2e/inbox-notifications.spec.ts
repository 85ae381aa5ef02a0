import type { Page } from '@playwright/test';
import { createPerson } from '@/scripts/testing/http-api';
import { expectAccessible } from './support/expect-accessible';
import { expect, test } from './support/fixtures';
import { createTasks, title, toasts } from './support/inbox';

const bell = (page: Page) => page.getByRole('button', { name: /^Notifications/ });
const news = (page: Page) =>
  page
    .getByRole('dialog', { name: 'Notifications' })
    .getByRole('listitem')
    .filter({ hasNotText: 'API token' });

test('the bell tells of what others did, live, and leads to the task', async ({
  person,
  system,
}) => {
  const [{ id, page, api }, boss] = [
    await person(),
    await createPerson(system, { name: 'Bea Boss' }),
  ];
  await page.goto('/');
  await expect(bell(page)).toHaveAccessibleName('Notifications');
  await createTasks(api, ['My own'], { holder: id });
  await createTasks(boss.api, ['Book the room', 'Sign the lease'], { holder: id });
  await expect(bell(page)).toHaveAccessibleName('Notifications, 2 unread');

  await bell(page).click();
  await expect(news(page)).toHaveText([
    /Sign the lease.*Bea Boss assigned you a task/,
    /Book the room/,
  ]);
  await expectAccessible(page);
  await news(page).first().click();
  await expect(title(page)).toHaveText('Sign the lease');
  await expect(bell(page)).toHaveAccessibleName('Notifications, 1 unread');
  await bell(page).click();
  await page.getByRole('button', { name: 'Mark all as read' }).click();
  await expect(bell(page)).toHaveAccessibleName('Notifications');
});

test('a kind of notification that is turned off is not given', async ({ system, person }) => {
  const { id, page } = await person();
  await createTasks(system, ['Told'], { holder: id });
  await page.goto('/account/notifications');
  await expect(bell(page)).toHaveAccessibleName('Notifications, 1 unread');
  await page.getByLabel('Assigned: in the app').uncheck();
  await expect(toasts(page)).toContainText('Saved');
  await page.reload();
  await expect(page.getByLabel('Assigned: in the app')).not.toBeChecked();
  await expectAccessible(page);

  await createTasks(system, ['Untold'], { holder: id });
  // Notifications are made in the background, in order, by the settings of that moment.
  const witness = await createPerson(system);
  await createTasks(system, ['Later'], { holder: witness.id });
  await expect.poll(() => witness.api.get('/notifications/unread')).toEqual({ count: 1 });
  await page.getByLabel('Assigned: in the app').check();
  await expect(toasts(page)).toContainText('Saved');
  await createTasks(system, ['Told again'], { holder: id });
  await bell(page).click();
  await expect(news(page).first()).toContainText('Told again');
  await expect(news(page)).toHaveCount(2);
});
