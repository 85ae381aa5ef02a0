import {
  test as base,
  expect,
  type BrowserContext,
  type BrowserContextOptions,
  type Page,
} from '@playwright/test';
import {
  createPerson,
  httpApi,
  unique,
  type Account,
  type HttpApi,
  type PersonFields,
} from '@/scripts/testing/http-api';
import { signIn } from './sign-in';

export { expect };

export interface Person extends Account {
  password: string;
  /** Signed in, in a browser context of their own, and still blank. */
  page: Page;
}

interface Fixtures {
  /** The API, as the admin service. */
  system: HttpApi;
  person(fields?: PersonFields, browserOptions?: BrowserContextOptions): Promise<Person>;
  /** Fails the test if a page throws, or breaks the content security policy. */
  watch(context: BrowserContext): void;
}

/* eslint-disable no-empty-pattern -- Playwright reads a fixture's needs from the pattern */
export const test = base.extend<Fixtures>({
  baseURL: ({}, use) => use(process.env.E2E_BASE_URL),

  system: ({ baseURL }, use) => use(httpApi(baseURL!, process.env.ADMIN_TOKEN!)),

  async watch({}, use) {
    const faults: string[] = [];
    await use((context) => {
      context.on('weberror', (thrown) => faults.push(String(thrown.error().stack)));
      context.on('console', (message) => {
        if (message.text().includes('Content Security Policy')) faults.push(message.text());
      });
    });
    expect(faults).toEqual([]);
  },

  async context({ context, watch }, use) {
    watch(context);
    await use(context);
  },

  async person({ browser, system, watch }, use) {
    const contexts: BrowserContext[] = [];
    await use(async ({ password = unique('password'), ...fields } = {}, browserOptions = {}) => {
      const account = await createPerson(system, { password, ...fields });
      const context = await browser.newContext(browserOptions);
      contexts.push(context);
      watch(context);
      await signIn(context, account.id, password);
      return { ...account, password, page: await context.newPage() };
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});
