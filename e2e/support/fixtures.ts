import fs from 'node:fs';
import {
  test as base,
  expect,
  type BrowserContext,
  type BrowserContextOptions,
  type ConsoleMessage,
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
import { removeDatabases, serve } from './serve';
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
  /** For somebody who opens no page, `createPerson` is cheaper. */
  person(fields?: PersonFields, browserOptions?: BrowserContextOptions): Promise<Person>;
  /** Fails the test if a page throws or logs an error, as it does for a breach of its policy. */
  watch(context: BrowserContext): void;
  /** Fails the test if a server logs an error during it, other than those that it names here. */
  provokedErrors: RegExp[];
}

/** One of Baton's JSON lines, or what Next and Node print. */
const LOGGED_ERROR = /"level":"(error|fatal)"|^(?!\{).*(error\b|⨯)/i;

/** Chromium notes every refusal and lost connection. A file that is missing is still a fault. */
function isFailedCall(message: ConsoleMessage) {
  const text = message.text();
  if (!text.startsWith('Failed to load resource')) return false;
  return text.includes('net::') || message.location().url.includes('/api/');
}

/* eslint-disable no-empty-pattern -- Playwright reads a fixture's needs from the pattern */
export const test = base.extend<Fixtures, { ownServer: { url: string; adminToken: string } }>({
  // One for each worker, since some tests change what is global on it.
  ownServer: [({}, use) => serve(use).finally(removeDatabases), { scope: 'worker', auto: true }],

  baseURL: ({ ownServer }, use) => use(ownServer.url),

  system: ({ ownServer }, use) => use(httpApi(ownServer.url, ownServer.adminToken)),

  async watch({}, use) {
    const faults: string[] = [];
    await use((context) => {
      context.on('weberror', (thrown) => faults.push(String(thrown.error().stack)));
      context.on('console', (message) => {
        const text = message.text();
        const isFault = message.type() === 'error' || text.includes('Content Security Policy');
        if (isFault && !isFailedCall(message)) faults.push(`${text} (${message.location().url})`);
      });
    });
    expect(faults, 'errors in the browser').toEqual([]);
  },

  provokedErrors: [
    async ({}, use) => {
      const log = process.env.SERVER_LOG;
      const from = log ? fs.statSync(log).size : 0;
      const provoked: RegExp[] = [];
      await use(provoked);
      const lines = log ? fs.readFileSync(log).subarray(from).toString().split('\n') : [];
      const errors = lines.filter(
        (line) => LOGGED_ERROR.test(line) && !provoked.some((each) => each.test(line)),
      );
      expect(errors, 'errors in the server’s log').toEqual([]);
    },
    { auto: true },
  ],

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
