import { httpApi } from '@/scripts/testing/http-api';
import { startServer } from '@/scripts/testing/run-baton';
import { expectAccessible } from './support/expect-accessible';
import { expect, test } from './support/fixtures';

test('a newcomer signs in to the demo, and removes it once there is an admin of their own', async ({
  page,
}) => {
  const server = await startServer({ DEMO: 'true' });
  try {
    const [, password] = /password: (\S+)/.exec(server.printed.stdout)!;
    await page.goto(`${server.url}/admin/data`);
    await expectAccessible(page);
    expect(await page.content()).not.toContain(password);
    await page.getByRole('button', { name: 'Admin' }).click();
    await page.keyboard.type(password);
    await page.keyboard.press('Enter');

    const remove = page.getByRole('button', { name: 'Remove the demo' });
    await expect(remove).toBeDisabled();
    await expectAccessible(page);
    await httpApi(server.url, server.adminToken).put('/users/me.myself', { access: 'admin' });
    await page.reload();
    await remove.click();
    await page.getByRole('dialog').getByRole('button', { name: 'Remove the demo' }).click();
    await expect(page.getByRole('heading', { name: 'Sign in' })).toBeVisible();
    await expect(page.getByText('Demo accounts')).toHaveCount(0);
  } finally {
    await server.stop();
  }
});
