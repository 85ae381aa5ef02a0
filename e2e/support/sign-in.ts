import { expect, type BrowserContext } from '@playwright/test';

/** Signs a browser context in through next-auth's routes, without the page. */
export async function signIn({ request }: BrowserContext, username: string, password: string) {
  const { csrfToken } = await (await request.get('/api/auth/csrf')).json();
  await request.post('/api/auth/callback/password', {
    form: { csrfToken, username, password, json: 'true' },
  });
  await expect(await request.get('/api/v1/me')).toBeOK();
}
