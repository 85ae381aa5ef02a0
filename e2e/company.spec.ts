import type { Locator } from '@playwright/test';
import { expectAccessible } from './support/expect-accessible';
import { expect, test } from './support/fixtures';

const NAME = 'Müller & Söhne <Werke> $& GmbH';
const LOGO = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 120 40" onload="alert(1)">
  <circle cx="20" cy="20" r="16" fill="teal"/><text x="42" y="28" font-size="22">MÜSÖ</text></svg>`;

const cornerOf = (logo: Locator) =>
  logo.evaluate(async (image: HTMLImageElement) => {
    await image.decode();
    const context = new OffscreenCanvas(1, 1).getContext('2d')!;
    context.drawImage(image, 0, 0);
    return [...context.getImageData(0, 0, 1, 1).data];
  });

test('the company’s name and logo show in the sidebar at once, and on the sign-in page', async ({
  person,
  system,
  page: stranger,
}) => {
  const { page } = await person({ access: 'admin' });
  const pick = (name: string, mimeType: string, text: string) =>
    page.locator('input[type=file]').setInputFiles({ name, mimeType, buffer: Buffer.from(text) });
  const logoHeight = (on = page) =>
    on
      .locator('img[src^="/logo"]')
      .first()
      .evaluate((image: HTMLImageElement) => image.decode().then(() => image.naturalHeight));
  try {
    await page.goto('/admin/company');
    await page.getByLabel('Name').fill(NAME);
    await pick('logo.png', 'image/png', 'not a picture');
    await expect(page.getByText('“logo.png” is not a picture')).toBeVisible();
    await pick('flat.svg', 'image/svg+xml', LOGO.replace('onload', 'width="0" height="0" onload'));
    await expect(page.getByText('“flat.svg” is not a picture')).toBeVisible();
    await pick(
      'white.svg',
      'image/svg+xml',
      LOGO.replace(/fill="teal"|(?=font-size)/g, 'fill="white" '),
    );
    expect(await cornerOf(page.getByRole('img', { name: 'Logo' }))).toEqual([51, 51, 51, 255]);
    await page.getByRole('button', { name: 'Remove' }).click();
    await pick('logo.svg', 'image/svg+xml', LOGO);
    expect(await cornerOf(page.getByRole('img', { name: 'Logo' }))).toEqual([0, 0, 0, 0]);
    await page.getByRole('button', { name: 'Save' }).click();
    await expect(page.getByRole('complementary').getByText(NAME)).toBeVisible();
    expect(await logoHeight()).toBe(128);
    await expectAccessible(page);

    await page.getByRole('link', { name: 'Mine' }).click();
    await expect(page).toHaveTitle(`Mine · ${NAME}`);
    await page.goBack();
    await expect(page).toHaveTitle(`Company · ${NAME}`);

    await stranger.goto('/sign-in');
    await expect(stranger.getByRole('main').getByText(NAME)).toBeVisible();
    await expect(stranger).toHaveTitle(`Sign in · ${NAME}`);
    expect(await logoHeight(stranger)).toBe(128);

    await system.put('/company', { name: 'Renamed meanwhile' });
    await page.getByRole('button', { name: 'Remove' }).click();
    await page.getByRole('button', { name: 'Save' }).click();
    await expect(page.locator('img[src^="/logo"]')).toHaveCount(0);
    expect(await system.get('/company')).toEqual({ name: 'Renamed meanwhile', logo: null });
  } finally {
    await system.put('/company', { name: null, logo: null });
  }
});
