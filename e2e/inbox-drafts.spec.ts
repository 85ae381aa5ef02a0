import type { Page } from '@playwright/test';
import { expect, test } from './support/fixtures';
import { action, offerReview, openTask, pane, toasts } from './support/inbox';
import { signIn } from './support/sign-in';

const remark = (page: Page) => pane(page).getByLabel('Remark');
const status = (page: Page, text: string) => pane(page).getByText(text, { exact: true });
const KEPT_HERE = 'Draft kept in this browser only';

test('a draft survives a reload and shows on another device, and goes when the task is done', async ({
  system,
  person,
  context,
  page: otherDevice,
}) => {
  const { task, instance, groups } = await offerReview(system);
  const { id, password, page, api } = await person({ groups });
  await openTask(page, task);
  await remark(page).pressSequentially('Ask about VAT');
  await page.reload();
  await expect(remark(page)).toHaveValue('Ask about VAT');
  await expect
    .poll(async () => (await api.get(`/tasks/${task.id}/draft`))?.values.remark)
    .toBe('Ask about VAT');

  await signIn(context, id, password);
  await openTask(otherDevice, task);
  await expect(remark(otherDevice)).toHaveValue('Ask about VAT');
  await pane(otherDevice).getByLabel('Cost centre').fill('CC-1');
  await action(otherDevice, 'Claim and complete').click();
  await expect(toasts(otherDevice)).toContainText('Completed');
  expect((await system.get(`/instances/${instance.id}`)).variables.remark).toBe('Ask about VAT');
  expect(await api.get(`/tasks/${task.id}/draft`)).toBeFalsy();
  expect(await otherDevice.evaluate(() => JSON.stringify(localStorage))).not.toContain('VAT');
});

test('what is typed while signed out is kept for its author, and hidden from the next person', async ({
  system,
  person,
}) => {
  const { task, groups } = await offerReview(system);
  const [ann, bob] = [await person({ groups }), await person({ name: 'Bob Baker', groups })];
  const { page } = ann;
  await openTask(page, task);
  await expect(remark(page)).toBeEditable();
  await page.context().clearCookies();
  await remark(page).fill('Only for Ann');
  await expect(status(page, KEPT_HERE)).toBeVisible();

  // As from another tab, while this one keeps trying to save.
  await signIn(page.context(), bob.id, bob.password);
  await expect(page.getByRole('button', { name: 'Bob Baker: account menu' })).toBeVisible();
  await expect(remark(page)).toHaveValue('');
  expect(await bob.api.get(`/tasks/${task.id}/draft`)).toBeFalsy();

  await signIn(page.context(), ann.id, ann.password);
  await openTask(page, task);
  await expect(remark(page)).toHaveValue('Only for Ann');
  await expect
    .poll(async () => (await ann.api.get(`/tasks/${task.id}/draft`))?.values.remark)
    .toBe('Only for Ann');
});

test('a draft typed offline is sent once the connection is back', async ({ system, person }) => {
  const { task, groups } = await offerReview(system);
  const { page, api } = await person({ groups });
  await openTask(page, task);
  await expect(remark(page)).toBeEditable();
  await page.context().setOffline(true);
  await remark(page).fill('On the train');
  await expect(status(page, KEPT_HERE)).toBeVisible();
  await page.context().setOffline(false);
  await expect(status(page, 'Draft saved')).toBeVisible();
  expect((await api.get(`/tasks/${task.id}/draft`)).values.remark).toBe('On the train');
});

test('the next holder gets the draft, to the last keystroke', async ({ system, person }) => {
  const { task, groups } = await offerReview(system);
  const [ann, bob] = [
    await person({ name: 'Ann Archer', groups }),
    await person({ name: 'Bob Baker', groups }),
  ];
  await ann.api.post(`/tasks/${task.id}/claim`);
  await openTask(bob.page, task);
  await openTask(ann.page, task);
  await remark(ann.page).pressSequentially('Nearly done');
  await action(ann.page, 'Release').click();

  await expect(remark(bob.page)).toHaveValue('Nearly done');
  await expect(status(bob.page, 'Draft left by Ann Archer')).toBeVisible();
  await action(bob.page, 'Claim').click();
  await remark(bob.page).fill('Done');
  await expect(status(bob.page, 'Draft saved')).toBeVisible();
  await bob.api.post(`/tasks/${task.id}/reassign`, { userId: ann.id });
  await expect(action(ann.page, 'Release')).toBeVisible();
  await expect(pane(ann.page)).toContainText('has worked on this since you did.');
  await expect(remark(ann.page)).toHaveValue('Nearly done');
  await action(ann.page, 'Use their draft').click();
  await expect(remark(ann.page)).toHaveValue('Done');
});
