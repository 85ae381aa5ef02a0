// Renews the inbox's pictures in docs/images from the demo. Given a folder, it puts every scene there instead,
// at desktop and phone widths and in both themes, for a design review. A pattern after it picks some.
// With E2E_BASE_URL and DEMO_PASSWORD it uses a demo that is already running.
import { chromium, type Page } from '@playwright/test';
import { startServer } from '@/scripts/testing/run-baton';
import { chromiumOptions } from '../support/chromium-options';
import { signIn } from '../support/sign-in';
import { inboxScenes } from './inbox-scenes';

const SCREENS = {
  desktop: { viewport: { width: 1440, height: 900 } },
  phone: { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
};
const THEMES = ['dark', 'light'] as const;

const FOR_DOCS = {
  task_desktop_light: 'inbox',
  palette_desktop_dark: 'inbox-palette',
  case_desktop_light: 'case',
  list_phone_light: 'inbox-phone',
};

const [folder, only = ''] = process.argv.slice(2);

function fileFor(shot: string) {
  if (folder) return shot.match(only) && `${folder}/${shot}.png`;
  return FOR_DOCS[shot] && `docs/images/${FOR_DOCS[shot]}.png`;
}

const server = process.env.E2E_BASE_URL ? undefined : await startServer({ DEMO: 'true' });
const baseURL = server?.url ?? process.env.E2E_BASE_URL;
const password = server
  ? /password: (\S+)/.exec(server.printed.stdout)![1]
  : process.env.DEMO_PASSWORD!;
const browser = await chromium.launch(chromiumOptions);
try {
  for (const [screen, options] of Object.entries(SCREENS)) {
    const context = await browser.newContext({ ...options, baseURL, locale: 'en-GB' });
    await signIn(context, 'priya', password);
    const page = await context.newPage();
    const mine = await (await page.request.get('/api/v1/tasks?processId=expense-approval')).json();
    const scenes = inboxScenes(`/tasks/${mine.items[0].id}`);

    for (const [scene, [path, ...steps]] of Object.entries(scenes)) {
      const themes = THEMES.filter((theme) => fileFor(`${scene}_${screen}_${theme}`));
      if (themes.length === 0) continue;
      await page.goto(path);
      await settle(page);
      for (const step of steps) {
        await (typeof step === 'string' ? page.keyboard.press(step) : step(page));
        await settle(page);
      }
      for (const colorScheme of themes) {
        await page.emulateMedia({ colorScheme });
        await page.locator(`html[style*=${colorScheme}]`).waitFor();
        const file = fileFor(`${scene}_${screen}_${colorScheme}`);
        await page.screenshot({ path: file, animations: 'disabled' });
      }
    }
    await context.close();
  }
} finally {
  await browser.close();
  await server?.stop();
}

/** One thing's arrival often starts the loading of the next, so this looks twice. */
async function settle(page: Page) {
  for (const pause of [100, 300]) {
    await page.waitForTimeout(pause);
    await page.waitForFunction(
      () =>
        document.querySelector('#main') &&
        !document.querySelector('[aria-busy=true], [data-dialog-loading]'),
    );
  }
}
