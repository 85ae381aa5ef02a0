import { expectAccessible } from './support/expect-accessible';
import { expect, test } from './support/fixtures';

test('the API reference shows a route with its fields, and calls no other host', async ({
  page,
  baseURL,
}) => {
  const origins = new Set<string>();
  page.on('request', (request) => origins.add(new URL(request.url()).origin));

  await page.goto('/api-reference');
  await page.getByLabel('Find a route').fill('reassign');
  await page.getByText('/tasks/{id}/reassign').click();
  await expect(
    page.getByRole('listitem').filter({ hasText: /^userId string \| null/ }),
  ).toBeVisible();
  await expect(
    page.getByRole('listitem').filter({ hasText: /^routing unrouted \| held/ }),
  ).toBeVisible();
  await expectAccessible(page);
  expect([...origins]).toEqual([baseURL]);
});
