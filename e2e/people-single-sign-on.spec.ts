import type { Page } from '@playwright/test';
import { httpApi } from '@/scripts/testing/http-api';
import { freePort, startServer, type Server } from '@/scripts/testing/run-baton';
import { expectAccessible } from './support/expect-accessible';
import { expect, test } from './support/fixtures';
import { startIdentityProvider } from './support/identity-provider';
import { newDatabase } from './support/serve';

const ACCOUNTS = {
  newcomer: {
    preferred_username: 'Noor',
    name: 'Noor Haddad',
    groups: ['Finance'],
    roles: ['manager'],
  },
  namesake: { preferred_username: 'kim', email: 'kim@example.com', email_verified: false },
  boss: { preferred_username: 'boss', roles: ['admin'] },
  entra: { email: 'ann@example.com', idToken: { preferred_username: 'alee@example.com' } },
  owner: { preferred_username: 'klee', email: 'kim@example.com', email_verified: true },
};

let provider: Awaited<ReturnType<typeof startIdentityProvider>>;
let server: Server;

test.beforeAll(async () => {
  const PORT = await freePort();
  provider = await startIdentityProvider(`http://127.0.0.1:${PORT}`, ACCOUNTS);
  server = await startServer({
    ...(await newDatabase()),
    PORT,
    ...provider.settings,
    OIDC_NAME: 'Company ID',
    OIDC_GROUPS_CLAIM: 'groups',
    OIDC_ACCESS_CLAIM: 'roles',
    PASSWORD_SIGN_IN: 'false',
  });
  await httpApi(server.url, server.adminToken).put('/users/kim', {
    email: 'kim@example.com',
    password: 'switched off',
  });
});

test.afterAll(async () => {
  provider?.stop();
  await server?.stop();
});

async function signInAs(
  page: Page,
  account: keyof typeof ACCOUNTS,
  from = `${server.url}/account?from=mail`,
) {
  await page.goto(from);
  await page.getByRole('button', { name: 'Continue with Company ID' }).click();
  await page.getByLabel('Account').fill(account);
  await page.keyboard.press('Enter');
}

const me = (page: Page) => page.request.get(`${server.url}/api/v1/me`);

test('a first sign-in creates the account from the claims, and keeps the deep link', async ({
  page,
}) => {
  await signInAs(page, 'newcomer');
  await expect(page).toHaveURL(`${server.url}/account?from=mail`);
  expect(await (await me(page)).json()).toMatchObject({
    id: 'noor',
    name: 'Noor Haddad',
    groups: ['finance'],
    access: 'manager',
  });
});

test('a matching name and an unverified address take over nothing', async ({ page }) => {
  await signInAs(page, 'namesake');
  await expect(page.getByText('Ask an admin to link your sign-in')).toBeVisible();
  expect((await me(page)).status()).toBe(401);
  await expectAccessible(page);
});

test('a verified address signs in to the account that has it, also from localhost', async ({
  page,
}) => {
  await signInAs(page, 'owner', `${server.url.replace('127.0.0.1', 'localhost')}/account`);
  await expect(page.getByText('Signed in as kim')).toBeVisible();
});

test('an admin links a refused sign-in to a person, who then gets in', async ({
  page,
  browser,
  watch,
}) => {
  await httpApi(server.url, server.adminToken).put('/users/ann', {
    name: 'Ann Lee',
    email: 'ann@example.com',
  });
  await signInAs(page, 'entra');
  await expect(page.getByText('Ask an admin to link your sign-in')).toBeVisible();

  const context = await browser.newContext();
  watch(context);
  const admin = await context.newPage();
  await signInAs(admin, 'boss', `${server.url}/admin/people`);
  await expect(admin.getByText('May be Ann Lee (ann).')).toBeVisible();
  await expectAccessible(admin);
  await admin.getByRole('button', { name: 'Link alee@example.com' }).click();
  await admin.getByRole('dialog').getByLabel('Person').click();
  await admin.getByRole('option', { name: 'Ann Lee' }).click();
  await expectAccessible(admin);
  await admin.getByRole('button', { name: 'Link', exact: true }).click();
  await expect(admin.getByText('May be Ann Lee (ann).')).toHaveCount(0);
  await context.close();

  await page.getByRole('button', { name: 'Continue with Company ID' }).click();
  await expect.poll(async () => (await (await me(page)).json()).id).toBe('ann');
});

test('with passwords switched off, the right one is refused too', async ({ page }) => {
  await page.goto(`${server.url}/sign-in`);
  await expect(page.getByRole('button', { name: 'Continue with' })).toBeVisible();
  await expect(page.getByLabel('Password')).toHaveCount(0);
  const { csrfToken } = await (await page.request.get(`${server.url}/api/auth/csrf`)).json();
  await page.request.post(`${server.url}/api/auth/callback/password`, {
    form: { csrfToken, username: 'kim', password: 'switched off', json: 'true' },
  });
  expect((await me(page)).status()).toBe(401);
});
