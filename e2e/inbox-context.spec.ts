import { text } from 'node:stream/consumers';
import type { Page } from '@playwright/test';
import { openTasks, startLine } from '@/scripts/testing/http-api';
import { expectAccessible } from './support/expect-accessible';
import { expect, test } from './support/fixtures';
import { action, offerReview, openTask, pane, toasts } from './support/inbox';

const tab = (page: Page, name: string) => pane(page).getByRole('tab', { name });
const comments = (page: Page) => pane(page).getByRole('list', { name: 'Comments' });
const file = (name: string, content: string | Buffer) => ({
  name,
  mimeType: 'text/html',
  buffer: Buffer.from(content),
});

test('a comment with a mention, by keyboard, reaches the other person live and stays text', async ({
  system,
  person,
}) => {
  const { task, groups } = await offerReview(system);
  const [ann, bob] = [
    await person({ name: 'Ann Archer', groups }),
    await person({ name: 'Bob Baker', groups }),
  ];
  await system.put(`/users/${ann.id}_outsider`, { name: 'Bob Outsider' });
  await openTask(bob.page, task);
  await openTask(ann.page, task);
  await pane(ann.page).getByLabel('Cost centre').fill('CC-1');

  const box = pane(ann.page).getByRole('textbox', { name: 'Comment' });
  await box.pressSequentially('<img src=x> @Bo');
  await expect(ann.page.getByRole('listbox').getByRole('option')).toHaveText([/Bob Baker/]);
  await expectAccessible(ann.page);
  await ann.page.keyboard.press('Enter');
  await ann.page.keyboard.type('is this right?');
  await ann.page.reload();
  await box.press('Control+Enter');

  await expect(comments(bob.page)).toContainText('<img src=x> @Bob Baker is this right?');
  await expect(comments(bob.page).locator('mark')).toHaveText('@Bob Baker');
  await expect(box).toHaveValue('');
  expect((await system.get(`/tasks/${task.id}`)).status).toBe('open');
  expect((await bob.api.get('/notifications')).items[0]).toMatchObject({ kind: 'mentioned' });

  await action(ann.page, 'Delete this comment').click();
  await ann.page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(comments(bob.page)).toBeHidden();
});

test('files from the form and the Files tab are there in the next step', async ({
  system,
  person,
}) => {
  const [ann, bob] = [await person(), await person()];
  const form = [{ type: 'filepicker', key: 'invoice', label: 'Invoice' }];
  const { task, instance } = await startLine(system, [
    { id: 'a', name: 'Enter', assignee: ann.id, form },
    { id: 'b', name: 'Approve', assignee: bob.id },
  ]);
  await openTask(ann.page, task);
  await pane(ann.page)
    .getByRole('region', { name: 'Work' })
    .locator('[type=file]')
    .setInputFiles(file('invoice.html', '<script>1</script>'));
  await expect(tab(ann.page, 'Files')).toHaveText('Files 1');
  await tab(ann.page, 'Files').click();
  await pane(ann.page)
    .getByRole('tabpanel')
    .locator('[type=file]')
    .setInputFiles([file('big.bin', Buffer.alloc(11 * 1024 * 1024)), file('note.txt', 'Hi')]);
  await expect(pane(ann.page).getByRole('alert')).toContainText('"big.bin" is over 10 MB');
  await expect(tab(ann.page, 'Files')).toHaveText('Files 2');
  await expectAccessible(ann.page);
  await action(ann.page, 'Complete').click();
  await expect(toasts(ann.page)).toContainText('Completed');
  expect((await system.get(`/instances/${instance.id}`)).variables.invoice).toEqual([
    { id: expect.any(String), name: 'invoice.html' },
  ]);

  await openTask(bob.page, (await openTasks(system, instance))[0]);
  await tab(bob.page, 'Files').click();
  const files = pane(bob.page).getByRole('list', { name: 'Files' });
  await expect(files.getByRole('listitem')).toHaveText([/note\.txt.*in Enter/, /invoice\.html/]);
  const [download] = await Promise.all([
    bob.page.waitForEvent('download'),
    files.getByRole('link', { name: 'invoice.html' }).click(),
  ]);
  expect([download.suggestedFilename(), await text(await download.createReadStream())]).toEqual([
    'invoice.html',
    '<script>1</script>',
  ]);
});

test('the diagram marks the current step and the path taken', async ({ system, person }) => {
  const { id, page, api } = await person();
  const { task, instance } = await startLine(
    system,
    ['a', 'b', 'c'].map((step) => ({ id: step, assignee: id })),
  );
  await api.post(`/tasks/${task.id}/complete`);
  await openTask(page, (await openTasks(system, instance))[0]);
  await tab(page, 'Diagram').click();
  const diagram = pane(page).getByRole('figure');
  await expect(diagram.locator('.is-current')).toHaveAttribute('data-element-id', 'b');
  await expect(diagram.locator('[data-element-id=a]')).toHaveClass(/is-passed/);
  await expect(diagram.locator('[data-element-id=c]')).not.toHaveClass(/is-passed/);
  await expect(diagram.locator('.bjs-powered-by')).toBeVisible();
  await expectAccessible(page);
});
