import { createPerson, httpApi, unique } from '@/scripts/testing/http-api';
import { startServer } from '@/scripts/testing/run-baton';
import { expectAccessible } from './support/expect-accessible';
import { expect, test } from './support/fixtures';
import { newDatabase } from './support/serve';
import { signIn } from './support/sign-in';
import { typeSignIn } from './support/type-sign-in';

const password = 'a long passphrase';

for (const host of ['127.0.0.1', 'localhost']) {
  test(`on ${host}, a deep link survives sign-in and signing out ends the session`, async ({
    page,
    context,
    system,
    baseURL,
  }) => {
    const origin = baseURL!.replace('127.0.0.1', host);
    const { id } = await createPerson(system, { password });
    await page.goto(`${origin}/account?from=mail`);
    await typeSignIn(page, id, 'wrong');
    await expect(page.getByText('The username or password is wrong.')).toBeVisible();
    await typeSignIn(page, id.toUpperCase(), password);
    await expect(page).toHaveURL(`${origin}/account?from=mail`);
    await page.getByRole('button', { name: 'Save profile' }).click();
    await expect(page.getByText('Profile saved')).toBeVisible();

    const cookies = await context.cookies();
    await page.getByRole('button', { name: 'account menu' }).click();
    await page.getByRole('menuitem', { name: 'Sign out' }).click();
    await expect(page).toHaveURL(`${origin}/sign-in`);
    await context.addCookies(cookies);
    expect((await page.request.get(`${origin}/api/v1/me`)).status()).toBe(401);
  });
}

test('guessing is told to wait, which keeps nobody else out', async ({ page, system }) => {
  const { id } = await createPerson(system, { password });
  const guessed = unique('guessed');
  await page.goto('/account');
  for (let attempt = 0; attempt < 10; attempt++) await typeSignIn(page, guessed, 'wrong');
  await expect(page.getByText('Too many wrong passwords')).toBeVisible();
  await expectAccessible(page);
  await typeSignIn(page, id, password);
  await expect(page.getByText(`Signed in as ${id}`)).toBeVisible();
});

test('a worker is kept out of admin pages', async ({ person }) => {
  const { page } = await person();
  await page.goto('/admin/people');
  await expect(page.getByRole('heading', { name: 'No access' })).toBeVisible();
  await expectAccessible(page);
});

test('people set their region and password, and manage their tokens', async ({
  person,
  baseURL,
  page: elsewhere,
}) => {
  const { page, api, id, password: current } = await person();
  await signIn(elsewhere.context(), id, current);
  await page.goto('/account');
  await page.getByLabel('Name', { exact: true }).fill('Zoë <b>Müller</b>');
  await page.getByLabel('Time zone').selectOption('Asia/Tokyo');
  await page.getByLabel('Date format').selectOption('de-DE');
  await page.getByRole('button', { name: 'Save profile' }).click();
  await expect(page.getByRole('button', { name: 'Zoë <b>Müller</b>: account menu' })).toBeVisible();
  expect(await api.get('/me')).toMatchObject({ timeZone: 'Asia/Tokyo', locale: 'de-DE' });

  await page.getByLabel('Current password').fill('wrong');
  await page.getByLabel('New password').fill(password);
  await page.keyboard.press('Enter');
  await expect(page.getByText('This is not your current password.')).toBeVisible();
  await page.getByLabel('Current password').fill(current);
  await page.keyboard.press('Enter');
  await expect(page.getByText('Password changed')).toBeVisible();
  await elsewhere.goto('/account');
  await typeSignIn(elsewhere, id, current);
  await expect(elsewhere.getByText('The username or password is wrong.')).toBeVisible();
  await typeSignIn(elsewhere, id, password);
  await expect(elsewhere.getByText(`Signed in as ${id}`)).toBeVisible();

  await page.getByRole('button', { name: 'New token' }).click();
  await page.getByRole('dialog').getByLabel('Name').fill('Reports');
  await page.keyboard.press('Enter');
  const script = httpApi(
    baseURL!,
    await page.getByRole('textbox', { name: 'New token' }).inputValue(),
  );
  expect((await script.get('/me')).timeZone).toBe('Asia/Tokyo');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Revoke Reports' }).click();
  await page.getByRole('button', { name: 'Revoke token' }).click();
  await expect(page.getByText('Token revoked')).toBeVisible();
  await expect(script.get('/me')).rejects.toThrow();
});

test('the printed link creates the first admin, once', async ({ page, context }) => {
  const server = await startServer(await newDatabase());
  try {
    const [link] = /http\S+\/setup\S+/.exec(server.printed.stdout)!;
    await page.goto(link);
    await page.getByLabel('Name', { exact: true }).fill('Ada Admin');
    await page.getByLabel('Username').fill('Ada');
    await page.getByLabel('Password').fill('short');
    await page.getByRole('button', { name: 'Create admin' }).click();
    await expect(page.getByText('Use at least 8 characters.')).toBeVisible();
    await expectAccessible(page);
    await page.getByLabel('Password').fill(password);
    await page.keyboard.press('Enter');
    await expect(page.getByRole('row', { name: /Ada Admin ada/ })).toBeVisible();

    await context.clearCookies();
    await page.goto(link);
    await expect(page.getByRole('heading', { name: 'Sign in' })).toBeVisible();
  } finally {
    await server.stop();
  }
});

test('behind a TLS proxy the cookie is secure and the redirect is to PUBLIC_URL', async () => {
  const server = await startServer({
    ...(await newDatabase()),
    PUBLIC_URL: 'https://tasks.example',
  });
  const cookiesOf = ({ headers }: Response) =>
    headers
      .getSetCookie()
      .map((line) => line.split(';')[0])
      .join('; ');
  try {
    const { id } = await createPerson(httpApi(server.url, server.adminToken), { password });
    const csrf = await fetch(`${server.url}/api/auth/csrf`);
    const signedIn = await fetch(`${server.url}/api/auth/callback/password`, {
      method: 'POST',
      redirect: 'manual',
      headers: { cookie: cookiesOf(csrf) },
      body: new URLSearchParams({
        ...(await csrf.json()),
        username: id,
        password,
        callbackUrl: '/account',
      }),
    });
    expect(signedIn.headers.get('location')).toBe('https://tasks.example/account');
    expect(signedIn.headers.getSetCookie()).toContainEqual(
      expect.stringMatching(/^__Host-baton\.session=.*HttpOnly; Secure/),
    );
    const headers = { cookie: cookiesOf(signedIn), origin: 'https://tasks.example' };
    expect((await fetch(`${server.url}/api/v1/me`, { method: 'PATCH', headers })).status).toBe(200);
  } finally {
    await server.stop();
  }
});
