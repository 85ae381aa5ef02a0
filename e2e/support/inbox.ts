import { expect, type Page } from '@playwright/test';
import { startLine, unique, type HttpApi } from '@/scripts/testing/http-api';
import { intercept } from './intercept';

export const rows = (page: Page) => page.getByRole('list', { name: 'Tasks' }).getByRole('link');
export const row = (page: Page, text: string) => rows(page).filter({ hasText: text });
export const pane = (page: Page) => page.getByRole('article', { name: 'Open task' });
export const title = (page: Page) => pane(page).getByRole('heading', { level: 2 }).first();
export const action = (page: Page, name: string) =>
  pane(page).getByRole('button', { name, exact: true });
export const view = (page: Page, name: string) =>
  page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name });
export const toasts = (page: Page) => page.locator('[data-sonner-toast]');

export async function openTask(page: Page, task: { id: string; name: string }, query = '') {
  await page.goto(`/tasks/${task.id}${query}`);
  await expect(action(page, 'More actions')).toBeVisible();
}

export async function moreActions(page: Page, name: string) {
  await action(page, 'More actions').click();
  await page.getByRole('menuitem', { name }).click();
}

export async function openHistory(page: Page) {
  await pane(page).getByRole('tab', { name: 'History' }).click();
  return pane(page).getByRole('list', { name: 'History' });
}

/** Makes a tab stale: it hears of no change, and its refreshes get no answer, until it acts. */
export async function freeze(page: Page) {
  const acted = page
    .waitForRequest((request) => request.method() === 'POST', { timeout: 0 })
    .catch(() => null);
  await intercept(page, '**/api/v1/tasks**', async (route) => {
    if (route.request().method() === 'GET') await acted;
    await route.continue().catch(() => null);
  });
}

const REVIEW_FORM = [
  { type: 'textfield', key: 'vendor', label: 'Vendor', readonly: true },
  { type: 'textfield', key: 'costCentre', label: 'Cost centre', validate: { required: true } },
  { type: 'textarea', key: 'remark', label: 'Remark' },
];

/** A task with a form, offered to a new group. `another` starts one more of the same. */
export async function offerReview(system: HttpApi, vendor = 'Acme') {
  const group = unique('clerks');
  const step = {
    id: 'review',
    name: 'Review invoice',
    candidateGroups: group,
    form: REVIEW_FORM,
    properties: { summary: '=vendor' },
  };
  const line = await startLine(system, [step], { vendor }, unique('INV'));
  const another = (vendor: string) =>
    system.post('/instances', { processId: line.processId, variables: { vendor } });
  return { ...line, another, groups: [group], list: `?view=offered&processId=${line.processId}` };
}

/** Standalone tasks, listed in the order given. */
export async function createTasks(api: HttpApi, names: string[], fields: object) {
  const tasks = [];
  for (const name of names) tasks.push(await api.post('/tasks', { name, ...fields }));
  return tasks;
}
