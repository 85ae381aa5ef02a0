import type { Page } from '@playwright/test';

/** Fills in and sends the form of the sign-in page. */
export async function typeSignIn(page: Page, username: string, password: string) {
  await page.getByLabel('Username').fill(username);
  await page.getByLabel('Password').fill(password);
  const answered = page.waitForResponse('**/api/auth/callback/password*');
  await page.getByRole('button', { name: 'Sign in' }).click();
  await answered;
}
