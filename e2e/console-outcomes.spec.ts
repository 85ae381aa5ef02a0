import type { Page } from '@playwright/test';
import { createPerson, startLine, unique } from '@/scripts/testing/http-api';
import { expectAccessible } from './support/expect-accessible';
import { expect, test } from './support/fixtures';

const inDialog = (page: Page, name: string) =>
  page.getByRole('dialog').getByRole('button', { name, exact: true });
const toast = (page: Page, text: string) =>
  page.locator('[data-sonner-toast]').filter({ hasText: text });
/** What can be pressed in the page and is off its side, or smaller than a fingertip. */
const hardToPress = (page: Page) =>
  page.locator('#main :is(td a, button, select)').evaluateAll((targets) =>
    targets.flatMap((target) => {
      const fillsCell = getComputedStyle(target, '::after').position === 'absolute';
      const box = (fillsCell ? target.closest('td')! : target).getBoundingClientRect();
      const isHard = box.right > innerWidth || Math.min(box.width, box.height) < 44;
      return box.width > 0 && isHard ? [target.textContent] : [];
    }),
  );
const away = { startsAt: '2020-01-01T00:00:00Z', endsAt: '2099-01-02T00:00:00Z' };

test('a bulk release says what it strands, and spares a task that left the list', async ({
  person,
  system,
}) => {
  const { page } = await person({ access: 'manager' });
  const group = unique('group');
  const [ann, bob] = [await createPerson(system, { groups: [group] }), await createPerson(system)];
  const held = (name: string) => system.post('/tasks', { name, holder: ann.id });
  const [, leaving] = [await held('Loose end'), await held('Leaving')];
  await ann.api.post(
    `/tasks/${(await system.post('/tasks', { name: 'Shared', role: group })).id}/claim`,
  );

  await page.goto(`/manage/tasks?holder=${ann.id}`);
  await page.getByRole('checkbox', { name: 'Select all shown' }).check();
  await page
    .getByRole('group', { name: 'Selection' })
    .getByRole('button', { name: 'Release' })
    .click();
  const preview = page.getByRole('region', { name: 'Preview' });
  await expect(preview).toContainText('2 stranded');
  await system.post(`/tasks/${leaving.id}/reassign`, { userId: bob.id });
  await expect(preview).toContainText('1 stranded. It has not been offered to anybody.Loose end');
  await expect(preview).toContainText(`1 to the role ${group}`);
  await expectAccessible(page);

  await inDialog(page, 'Release 2 tasks').dblclick();
  await expect(toast(page, '1 stranded')).toHaveAttribute('data-type', 'warning');
  expect((await system.get(`/tasks/${leaving.id}`)).holder).toBe(bob.id);
});

test('no success is claimed for what changed nothing', async ({ person, system }) => {
  const { page } = await person({ access: 'manager' });
  const { processId, instance } = await startLine(system, [{ id: 'Check' }]);
  await page.goto(`/manage/tasks?processId=${processId}`);
  await page.getByRole('checkbox', { name: 'Select Check' }).check();
  await page.getByRole('button', { name: 'Release' }).click();
  await expect(page.getByText('1 task would not change')).toBeVisible();
  await expect(inDialog(page, 'Release')).toBeDisabled();

  await page.goto(`/manage/instances/${instance.id}`);
  await page.getByRole('button', { name: 'Cancel instance' }).click();
  await page.getByLabel('Reason').fill('Ordered twice');
  await system.post(`/instances/${instance.id}/cancel`);
  await inDialog(page, 'Cancel instance').click();
  await expect(toast(page, 'It was already cancelled')).toBeVisible();
});

test('a worker is told when a task goes to their substitute, or to nobody', async ({
  person,
  system,
}) => {
  const group = unique('group');
  const [ann, bob] = [await person({ groups: [group] }), await person({ name: unique('Sub') })];
  await ann.api.post('/absences', { ...away, substitute: bob.id });
  await system.post('/tasks', { name: 'Urgent call', role: group, priority: 9999 });
  await ann.page.goto('/');
  await ann.page.getByRole('button', { name: 'Next task' }).click();
  await expect(toast(ann.page, `“Urgent call”: to ${bob.name}`)).toBeVisible();

  const { id } = await system.post('/tasks', { name: 'Loose end', holder: bob.id });
  await bob.page.goto(`/tasks/${id}`);
  await bob.page.getByRole('button', { name: 'Release' }).click();
  await expect(toast(bob.page, '“Loose end” is stranded')).toBeVisible();
});

test('on a phone, a manager mends cover whose substitute is away', async ({ person, system }) => {
  const manager = await person(
    { access: 'manager', name: unique('Boss') },
    { viewport: { width: 375, height: 700 }, timezoneId: 'UTC' },
  );
  const { page } = manager;
  const [ill, sub] = [
    await createPerson(system, { name: unique('Ill') }),
    await createPerson(system, { name: unique('Sub') }),
  ];
  await sub.api.post('/absences', away);
  await ill.api.post('/absences', { ...away, substitute: sub.id });
  await system.post('/tasks', { name: 'Errand', holder: ill.id });
  await startLine(system, [{ id: 'Sign', assignee: ill.id }]);

  await page.goto(`/manage/attention?holder=${ill.id}`);
  await expect(page.getByRole('button', { name: 'Reassign' })).toBeInViewport({ ratio: 1 });
  expect(await hardToPress(page)).toEqual([]);
  await page.getByRole('button', { name: 'Reassign' }).click();
  await page.getByRole('dialog').getByRole('combobox').fill(sub.name);
  await expect(page.getByRole('option', { name: sub.name })).toContainText('Away until 1 Jan 2099');

  await page.goto('/manage/cover');
  const row = page.getByRole('row', { name: ill.name });
  await expect(row).toContainText('Away too');
  expect(await row.evaluate(({ scrollWidth }) => scrollWidth)).toBeLessThan(375);
  expect(await hardToPress(page)).toEqual([]);
  await expectAccessible(page);
  await row.getByRole('button', { name: 'Edit' }).click();
  await expect(page.getByLabel('Last day')).toHaveValue('2099-01-01');
  await page.getByRole('combobox', { name: 'Substitute' }).click();
  await page.keyboard.type(manager.name);
  await page.getByRole('option', { name: manager.name }).click();
  await expect(page.getByRole('region', { name: 'Preview' })).toContainText(
    new RegExp(`1 stranded.*1 to ${manager.name}`),
  );
  await inDialog(page, 'Save').click();
  await expect(row).toContainText('1 covered1 could not move');
});
