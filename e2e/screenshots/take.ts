// `npm run screenshots` renews docs/images from the demo. Given a folder, it puts every scene there instead,
// at desktop and phone widths and in both themes, for a design review. A pattern after it picks some.
import { chromium, type Page } from '@playwright/test';
import { findChromium } from '@/scripts/checks/find-chromium.js';
import { startServer } from '@/scripts/testing/run-baton';
import { signIn } from '../support/sign-in';

const SCREENS = {
  desktop: { viewport: { width: 1440, height: 900 } },
  phone: { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
};

/** File name: scene, screen and theme. */
const FOR_DOCS = {
  inbox: 'task desktop light',
  'inbox-hand-over': 'hand-over desktop light',
  'inbox-palette': 'palette desktop dark',
  'inbox-phone': 'list phone light',
};

const server = await startServer({ DEMO: 'true' });
const [, password] = /password: (\S+)/.exec(server.printed.stdout)!;
// Date inputs follow the program's language, not the page's.
const browser = await chromium.launch({
  executablePath: findChromium(),
  env: { ...process.env, LANGUAGE: 'en_GB' },
});
try {
  const pages: Record<string, Page> = {};
  for (const [screen, options] of Object.entries(SCREENS)) {
    const context = await browser.newContext({ ...options, baseURL: server.url, locale: 'en-GB' });
    await signIn(context, 'priya', password);
    pages[screen] = await context.newPage();
  }
  const mine = await (
    await pages.desktop.request.get('/api/v1/tasks?processId=expense-approval')
  ).json();
  const task = `/tasks/${mine.items[0].id}`;
  // A path, then the keys to press there.
  const scenes = {
    list: ['/'],
    task: [task],
    invalid: [task, 'Control+Enter'],
    'hand-over': [task, 'h', 'Enter'],
    snooze: [task, 's'],
    palette: [task, 'Control+k'],
    help: ['/', '?'],
    'new-task': ['/', 't'],
    start: ['/', 'p'],
    'start-form': ['/', 'p', 'Enter'],
    bulk: ['/?view=offered', 'a'],
    queue: ['/?view=queued', 'j'],
    offered: ['/?view=offered', 'j'],
    created: ['/?view=created', 'j'],
    snoozed: ['/?view=snoozed', 'j'],
    done: ['/?view=done', 'j'],
    started: ['/?view=started'],
    'no-match': ['/?q=zeppelin'],
    'no-such-task': ['/tasks/999999'],
  };

  const [folder, only = ''] = process.argv.slice(2);
  const all = Object.keys(scenes).flatMap((scene) =>
    Object.keys(SCREENS).flatMap((screen) =>
      ['light', 'dark'].map((theme) => `${scene} ${screen} ${theme}`),
    ),
  );
  const shots = folder
    ? all.filter((shot) => shot.match(only)).map((shot) => [shot.replaceAll(' ', '_'), shot])
    : Object.entries(FOR_DOCS);

  for (const [name, shot] of shots) {
    const [scene, screen, colorScheme] = shot.split(' ');
    const [path, ...keys] = scenes[scene];
    const page = pages[screen];
    await page.emulateMedia({ colorScheme: colorScheme as 'light' | 'dark' });
    await page.goto(path);
    await settle(page);
    for (const key of keys) {
      await page.keyboard.press(key);
      await settle(page);
    }
    await page.screenshot({
      path: `${folder ?? 'docs/images'}/${name}.png`,
      animations: 'disabled',
    });
  }
} finally {
  await browser.close();
  await server.stop();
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
