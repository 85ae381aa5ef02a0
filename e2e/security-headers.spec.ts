import { expect, test } from './support/fixtures';

test('pages run under the content security policy', async ({ page, person }) => {
  await page.goto('/sign-in');
  await expect(page.getByRole('button', { name: 'Sign in' })).toBeEnabled();
  const ann = await person();
  const loaded = ann.page.waitForResponse(/\/api\/v1\//);
  await ann.page.goto('/no-access');
  expect((await loaded).ok()).toBe(true);
});

test('a script that finds its way into a page does not run', async ({ browser }) => {
  // Not the `page` fixture, which fails a test that breaks the policy.
  const page = await browser.newPage();
  await page.goto('/sign-in');
  const blocked = page.waitForEvent('console', (message) =>
    message.text().includes('Content Security Policy'),
  );
  await page.evaluate(() =>
    document.body.insertAdjacentHTML(
      'beforeend',
      '<img src="data:," onerror="document.title = 1">',
    ),
  );
  await blocked;
  await expect(page).not.toHaveTitle('1');
  await page.close();
});
