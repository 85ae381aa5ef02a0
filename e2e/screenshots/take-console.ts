// Run with `npx tsx`.
// Renews docs/images/console-*.png from the demo. Given a folder, it puts every scene there instead, at desktop
// and phone widths and in both themes, for a design review. A pattern after it picks some.
// With E2E_BASE_URL and DEMO_PASSWORD it uses a demo that is already running.
import { chromium, type Page } from '@playwright/test';
import { startServer } from '@/scripts/testing/run-baton';
import { chromiumOptions } from '../support/chromium-options';
import { signIn } from '../support/sign-in';
import { SCENES } from './console-scenes';

const SCREENS = {
  desktop: { viewport: { width: 1440, height: 900 } },
  phone: { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
};
const FOR_DOCS = ['overview', 'spread', 'reports'];
const TALLEST = 1700;

const [folder, only = ''] = process.argv.slice(2);
const server = process.env.E2E_BASE_URL ? undefined : await startServer({ DEMO: 'true' });
const baseURL = server?.url ?? process.env.E2E_BASE_URL;
const password = server
  ? /password: (\S+)/.exec(server.printed.stdout)![1]
  : process.env.DEMO_PASSWORD!;
// Date inputs follow the program's language, not the page's.
const browser = await chromium.launch({
  ...chromiumOptions,
  env: { ...process.env, LANGUAGE: 'en_GB' },
});
try {
  for (const [screen, options] of Object.entries(SCREENS)) {
    const pages = new Map<string | null, Page>();
    for (const [name, { as, path, steps = [] }] of Object.entries(SCENES)) {
      const isWanted = folder
        ? `${name} ${screen}`.match(only)
        : screen === 'desktop' && FOR_DOCS.includes(name);
      if (!isWanted) continue;
      const page = pages.get(as) ?? (await openAs(as, options));
      pages.set(as, page);
      await page.setViewportSize(options.viewport);
      await page.goto(path);
      await settle(page);
      for (const step of steps) {
        await step(page);
        await settle(page);
      }
      if (folder) await shootForReview(page, `${folder}/${name}_${screen}`);
      else await page.screenshot({ path: `docs/images/console-${name}.png` });
    }
  }
} finally {
  await browser.close();
  await server?.stop();
}

async function openAs(account: string | null, options: object) {
  const context = await browser.newContext({ ...options, baseURL, locale: 'en-GB' });
  if (account) await signIn(context, account, password);
  return context.newPage();
}

/** The page scrolls inside its frame, so the window grows to show more of it. */
async function shootForReview(page: Page, file: string) {
  const hidden = await page.evaluate(() => {
    const main = document.querySelector('[role=dialog]') ? null : document.querySelector('#main');
    return main ? main.scrollHeight - main.clientHeight : 0;
  });
  const { width, height } = page.viewportSize()!;
  await page.setViewportSize({ width, height: Math.min(height + hidden, TALLEST) });
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await page.screenshot({ path: `${file}_${colorScheme}.png`, animations: 'disabled' });
  }
}

/** One thing's arrival often starts the loading of the next, so this looks twice. */
async function settle(page: Page) {
  for (const pause of [300, 400]) {
    await page.waitForTimeout(pause);
    await page.waitForFunction(
      () => !document.querySelector('[aria-busy=true], [data-dialog-loading]'),
    );
  }
}
