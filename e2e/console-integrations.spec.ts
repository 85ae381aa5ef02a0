import { mailReceiver, webhookReceiver } from '@/lib/collaboration/distribution/testing/receivers';
import { unique } from '@/scripts/testing/http-api';
import { expectAccessible } from './support/expect-accessible';
import { expect, test } from './support/fixtures';

// A distributor that stayed would be sent every other test's tasks.
test.afterEach(async ({ system }) => {
  for (const { id } of (await system.get('/distributors')).items)
    await system.delete(`/distributors/${id}`);
});

test('a webhook delivery that failed is shown with its cause, and replayed', async ({ person }) => {
  const { page } = await person({ access: 'admin' });
  const [name, receiver] = [unique('hook'), await webhookReceiver()];
  try {
    receiver.answer = (response) => response.writeHead(503).end();
    await page.goto('/admin/integrations');
    await page.getByRole('button', { name: 'New webhook' }).click();
    await page.getByLabel('Name').fill(name);
    await page.getByLabel('Address').fill(receiver.url);
    await expectAccessible(page);
    await page.getByRole('button', { name: 'Save' }).click();
    await expect(page.getByRole('dialog')).toHaveCount(0);
    await expect(page.getByLabel('New signing key')).toHaveValue(/^whsec_/);

    await page.getByRole('button', { name: `More for ${name}` }).click();
    await page.getByRole('menuitem', { name: 'Replay all failures' }).click();
    await expect(page.getByText('there is nothing to send')).toBeVisible();

    await page.getByRole('button', { name: 'Send a test' }).click();
    await page.getByRole('combobox', { name: 'Outcome' }).selectOption('Failed');
    const delivery = page.getByRole('row', { name }).filter({ hasText: 'Test' });
    await expect(delivery).toContainText('503');
    await expectAccessible(page);
    await page.getByRole('combobox', { name: 'Outcome' }).selectOption('Any outcome');

    // It mends only once the replay is made, so that no retry takes the button away first.
    await delivery.getByRole('button', { name: 'Replay' }).click();
    await expect(page.getByText('Sending it again')).toBeVisible();
    receiver.answer = (response) => response.end();
    await expect(delivery).toContainText('Delivered', { timeout: 60_000 });
    const ids = receiver.calls
      .filter(({ type }) => type === 'test')
      .map(({ headers }) => headers['webhook-id']);
    expect(new Set(ids).size).toBe(1);

    await page.getByRole('button', { name: `More for ${name}` }).click();
    await page.getByRole('menuitem', { name: 'Delete' }).click();
    await page.getByRole('button', { name: 'Delete' }).click();
    await expect(page.getByText('No webhooks yet.')).toBeVisible();
  } finally {
    receiver.close();
  }
});

test('a mail server is set up, and its test reaches the admin', async ({ person }) => {
  const email = `${unique('admin')}@example.com`;
  const { page } = await person({ access: 'admin', email });
  const { mails, target, close } = await mailReceiver();
  try {
    await page.goto('/admin/integrations');
    await page.getByRole('button', { name: 'Set up email' }).click();
    await page.getByLabel('Host').fill(target.host);
    await page.getByLabel('Port').fill(String(target.port));
    await page.getByLabel('Encryption').selectOption('None');
    await page.getByLabel('User name').fill(target.user);
    await page.getByLabel('Password').fill('letmein');
    await page.getByLabel('Send from').fill(target.from);
    await expectAccessible(page);
    await page.getByRole('button', { name: 'Save' }).click();
    await page.getByRole('button', { name: 'Send a test' }).click();
    await expect(page.getByRole('row', { name: email })).toContainText('Delivered');
    expect(mails).toContainEqual(expect.objectContaining({ recipients: [email] }));
  } finally {
    close();
  }
});
