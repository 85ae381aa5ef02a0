import { createPerson } from '@/scripts/testing/http-api';
import { expect, test } from './support/fixtures';
import {
  action,
  freeze,
  offerReview,
  openHistory,
  openTask,
  pane,
  row,
  title,
  toasts,
  view,
} from './support/inbox';
import { intercept } from './support/intercept';

test(
  'two workers race for a task; the winner releases it and the loser completes it',
  { tag: '@smoke' },
  async ({ system, person }) => {
    const { task, instance, groups, list } = await offerReview(system);
    const ann = await person({ name: 'Ann Archer', groups });
    const bob = await person({ name: 'Bob Baker', groups });
    for (const { page } of [ann, bob]) {
      await page.goto(`/${list}`);
      await expect(row(page, 'Acme')).toContainText(task.businessKey);
      await row(page, 'Acme').click();
      await expect(action(page, 'Claim')).toBeVisible();
    }

    await freeze(bob.page);
    await action(ann.page, 'Claim').click();
    await expect.poll(async () => (await system.get(`/tasks/${task.id}`)).holder).toBe(ann.id);
    await action(bob.page, 'Claim').click();
    await expect(toasts(bob.page)).toContainText('Ann Archer holds this task.');
    await expect(action(bob.page, 'Release')).toBeHidden();
    await expect(view(ann.page, 'Mine')).toHaveText('Mine 1');
    await expect(view(bob.page, 'Mine')).toHaveText('Mine');

    await action(ann.page, 'Release').click();
    await action(bob.page, 'Claim').click();
    await expect(pane(bob.page).getByLabel('Cost centre')).toBeEditable();
    await action(bob.page, 'Complete').click();
    await expect(pane(bob.page).getByLabel('Cost centre')).toBeFocused();
    await expect(pane(bob.page).getByLabel('Cost centre')).toHaveAttribute('aria-invalid', 'true');

    await bob.page.keyboard.type('CC-7');
    await action(bob.page, 'Complete').click();
    await expect(title(bob.page)).toBeHidden();
    expect(await system.get(`/instances/${instance.id}`)).toMatchObject({
      status: 'completed',
      variables: { costCentre: 'CC-7' },
    });

    await view(bob.page, 'Done').click();
    await row(bob.page, 'Acme').click();
    await expect(pane(bob.page).getByLabel('Cost centre')).toHaveValue('CC-7');
    await expect(pane(bob.page).getByLabel('Cost centre')).not.toBeEditable();
    await expect(await openHistory(bob.page)).toHaveText(
      /Ann Archer claimed it.*Ann Archer released it.*Bob Baker claimed it.*Bob Baker completed it/,
    );
  },
);

test('a claim shows before the server answers, and is taken back if it fails', async ({
  system,
  person,
}) => {
  const { task, groups, list } = await offerReview(system);
  const { page } = await person({ groups });
  await openTask(page, task, list);
  await expect(row(page, 'Acme')).toBeVisible();
  const held = [];
  await intercept(page, '**/claim', (route) => held.push(route));

  await action(page, 'Claim').click();
  await expect(action(page, 'Release')).toBeVisible();
  await expect(view(page, 'Mine')).toHaveText('Mine 1');
  await expect(row(page, 'Acme')).toBeHidden();

  await expect.poll(() => held).toHaveLength(1);
  await intercept(page, '**/claim', (route) => route.abort());
  await held[0].abort();
  await expect(toasts(page)).toContainText('can’t be reached');
  await expect(action(page, 'Claim')).toBeVisible();
  await expect(row(page, 'Acme')).toBeVisible();
});

test('a manager reassigns; the old holder’s stale Complete is refused and keeps what was typed', async ({
  system,
  person,
}) => {
  const { task, groups } = await offerReview(system);
  const ann = await person({ name: 'Ann Archer', groups });
  const bob = await createPerson(system, { name: 'Bob Baker', groups });
  const meg = await person({ name: 'Meg Moss', access: 'manager' });
  await ann.api.post(`/tasks/${task.id}/claim`);
  await openTask(ann.page, task);
  await pane(ann.page).getByLabel('Cost centre').fill('CC-9');
  await freeze(ann.page);

  await openTask(meg.page, task);
  await expect(pane(meg.page)).toContainText('Ann Archer holds this task.');
  await expect(pane(meg.page)).not.toContainText('Acme');
  await action(meg.page, 'Reassign').click();
  await expect(meg.page.getByRole('option')).toHaveText([/Nobody/, /Bob Baker.*0 open/]);
  await meg.page.getByRole('option', { name: 'Bob Baker' }).click();
  await meg.page.getByRole('button', { name: 'Reassign to Bob Baker' }).click();
  await expect(pane(meg.page)).toContainText('Bob Baker holds this task.');

  await action(ann.page, 'Complete').click();
  await expect(pane(ann.page).getByRole('alert')).toContainText(
    'Not completed. Bob Baker holds this task.',
  );
  await expect(pane(ann.page).getByLabel('Cost centre')).toHaveValue('CC-9');
  expect(await system.get(`/tasks/${task.id}`)).toMatchObject({ status: 'open', holder: bob.id });
});

test('O6 giving a task to somebody whom the model does not name takes a reason', async ({
  system,
  person,
}) => {
  const { task } = await offerReview(system);
  const zed = await person({ name: 'Zed Zimmer' });
  const { page } = await person({ name: 'Meg Moss', access: 'manager' });
  await zed.page.goto(`/tasks/${task.id}`);
  await expect(pane(zed.page)).toContainText('It is not offered to you.');
  await openTask(page, task);

  await action(page, 'Reassign').click();
  await expect(page.getByRole('dialog')).toContainText('No eligible people found.');
  await page.getByLabel('Also show people who are not eligible').check();
  await page.getByPlaceholder('Search people').fill(zed.id);
  await expect(page.getByRole('option')).toHaveText([/Zed Zimmer.*Needs override/]);
  await page.getByRole('option').click();
  await page.getByRole('button', { name: 'Override and give' }).click();
  await expect(page.getByLabel('Reason for the override')).toBeFocused();
  await page.keyboard.type('The whole team is ill');
  await page.getByRole('button', { name: 'Override and give' }).click();

  await expect(await openHistory(page)).toHaveText(
    /Meg Moss assigned it to Zed Zimmer, overriding.*The whole team is ill/,
  );
  await zed.page.reload();
  await expect(action(zed.page, 'Complete')).toBeVisible();
});

test('a hand-over carries its note and the draft to the colleague', async ({ system, person }) => {
  const { task, groups } = await offerReview(system);
  const ann = await person({ name: 'Ann Archer', groups });
  const bob = await person({ name: 'Bob Baker', groups });
  await ann.api.post(`/tasks/${task.id}/claim`);
  await openTask(ann.page, task);
  await pane(ann.page).getByLabel('Remark').fill('Half checked');

  await action(ann.page, 'Hand over').click();
  await ann.page.getByRole('option', { name: 'Bob Baker' }).click();
  await ann.page.getByLabel('Note').fill('<b>Ring</b> them first');
  await ann.page.getByRole('button', { name: 'Hand over to Bob Baker' }).click();
  await expect(ann.page.getByText('You’re all caught up')).toBeVisible();

  await openTask(bob.page, task);
  await expect(pane(bob.page).getByLabel('Remark')).toHaveValue('Half checked');
  await expect(pane(bob.page)).toContainText('Ann Archer passed this to you: <b>Ring</b>');
  await expect(await openHistory(bob.page)).toHaveText(
    /Ann Archer handed it over to Bob Baker.*<b>Ring<\/b> them first/,
  );
});
