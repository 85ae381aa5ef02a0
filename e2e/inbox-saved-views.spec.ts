import { expectAccessible } from './support/expect-accessible';
import { expect, test } from './support/fixtures';
import { offerReview, rows, view } from './support/inbox';

test('a search is saved as a view, shared with a group, and deleted', async ({
  system,
  person,
}) => {
  const { groups, list, another } = await offerReview(system);
  await another('Globex');
  const [{ page }, bob] = [await person({ groups }), await person({ groups })];
  const dialog = page.getByRole('dialog');
  await page.goto(`/${list}&q=globex&sort=due`);
  await page.getByRole('button', { name: 'Save this view' }).click();
  await dialog.getByLabel('Name').fill('Globex & co');
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(view(page, 'Globex & co')).toHaveAttribute('aria-current', 'page');
  expect((await bob.api.get('/views')).items).toEqual([]);

  await page.getByRole('button', { name: 'Edit this view' }).click();
  await dialog.getByLabel('Shown to').selectOption(groups[0]);
  await dialog.getByRole('button', { name: 'Save view' }).click();
  await expect(dialog).toBeHidden();
  await bob.page.goto('/');
  await expect(view(bob.page, 'Globex & co')).toBeVisible();
  await bob.page.keyboard.press('Control+k');
  await bob.page.getByRole('option', { name: 'Globex & co' }).click();
  await expect(rows(bob.page)).toHaveText([/Globex/]);
  await expect(bob.page).toHaveURL(/sort=due/);

  await page.getByRole('button', { name: 'Edit this view' }).click();
  await dialog.getByRole('button', { name: 'Delete view' }).click();
  const question = page.getByRole('dialog', { name: 'Delete “Globex & co”?' });
  await expect(question).toContainText(groups[0]);
  await question.getByRole('button', { name: 'Delete view' }).click();
  await expect(dialog).toHaveCount(0);
  await expect(view(page, 'Globex & co')).toBeHidden();
});
