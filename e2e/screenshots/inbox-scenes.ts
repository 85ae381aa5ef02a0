import type { Page } from '@playwright/test';

/** A key to press, or anything else to do. */
export type Step = string | ((page: Page) => Promise<unknown>);

const tab = (name: string) => async (page: Page) => {
  await page.getByRole('tab', { name }).click();
  await page.getByRole('tabpanel').evaluate((panel) => panel.scrollIntoView());
};
const press = (name: string) => (page: Page) => page.getByRole('button', { name }).first().click();
const type = (text: string) => (page: Page) => page.keyboard.type(text);

async function mention(page: Page) {
  const box = page.getByRole('textbox', { name: 'Comment' });
  await box.fill('');
  await box.pressSequentially('Is this yours, @');
}

async function failToLoad(page: Page) {
  await page.route('**/api/v1/tasks?*', (route) => route.abort(), { times: 3 });
  await page.getByRole('searchbox').fill('offline');
  await page.getByText('could not be loaded').waitFor();
}

async function openViews(page: Page) {
  const menu = page.getByRole('button', { name: 'Menu', exact: true });
  await ((await menu.isVisible()) ? menu.click() : press('account menu')(page));
}

/** For each scene, a path and then its steps. `task` is the path of a task that the person holds. */
export const inboxScenes = (task: string): Record<string, [string, ...Step[]]> => ({
  list: ['/'],
  task: [task],
  invalid: [task, 'Control+Enter'],
  comments: [task, tab('Comments'), mention],
  files: [task, tab('Files')],
  history: [task, tab('History')],
  diagram: [task, tab('Diagram')],
  'hand-over': [task, 'h', 'Enter'],
  snooze: [task, 's'],
  palette: [task, 'Control+k'],
  help: ['/', '?'],
  menu: ['/', openViews],
  bell: ['/', (page) => page.getByRole('button', { name: /^Notifications/ }).click()],
  filter: ['/', press('Filter')],
  'save-view': ['/?sort=due&q=expense', press('Save this view')],
  'new-task': ['/', 't'],
  start: ['/', 'p'],
  'start-form': ['/', 'p', type('Expense'), 'Enter'],
  bulk: ['/?view=offered', 'a'],
  queue: ['/?view=queued', 'j'],
  offered: ['/?view=offered', 'j'],
  created: ['/?view=created', 'j'],
  snoozed: ['/?view=snoozed', 'j'],
  done: ['/?view=done', 'j'],
  started: ['/?view=started'],
  case: [
    '/?view=started',
    (page) =>
      page
        .getByRole('link', { name: /Give second approval/ })
        .first()
        .click(),
  ],
  'case-ended': ['/?view=started&q=paid', 'j'],
  'case-of-task': [task, 'o'],
  steps: [task, tab('Steps')],
  messages: [task, tab('Messages')],
  consult: [task, 'q', 'Enter'],
  'no-match': ['/?q=zeppelin'],
  'no-such-task': ['/tasks/999999'],
  failed: ['/', failToLoad],
  'notification-settings': ['/account/notifications'],
});
