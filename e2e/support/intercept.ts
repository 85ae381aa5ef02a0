import { expect, type Page } from '@playwright/test';

/** `page.route` for a page that is already loaded, whose next request could otherwise slip past. */
export async function intercept(page: Page, ...[url, handler]: Parameters<Page['route']>) {
  await page.route('**/api/health?probe', (route) => route.fulfill({ status: 204 }));
  const probe = () => page.evaluate(async () => (await fetch('/api/health?probe')).status);
  await expect.poll(probe).toBe(204);
  await page.route(url, handler);
}
