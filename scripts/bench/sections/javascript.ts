import { gzipSync } from 'node:zlib';
import { chromium } from '@playwright/test';
import { sum } from 'es-toolkit';
import { findChromium } from '../../checks/find-chromium.js';
import { judge } from '../support/report';
import type { Section } from './section';
import { serve } from '../servers/server';

/** Every script that a browser fetches to show a worker their inbox. */
export const javascript: Section = async ({ cluster }) => {
  await using server = await serve(await cluster.scratch(), []);
  const [username, password] = ['clerk', crypto.randomUUID()];
  await server.call('system', 'PUT', `/users/${username}`, { password });
  await server.call('system', 'POST', '/tasks', { name: 'Count the stock', holder: username });

  await using browser = await chromium.launch({ executablePath: findChromium() });
  const page = await browser.newPage({ baseURL: server.url });
  const { csrfToken } = await (await page.request.get('/api/auth/csrf')).json();
  await page.request.post('/api/auth/callback/password', {
    form: { csrfToken, username, password, json: 'true' },
  });

  // Links fetch their pages ahead of a click, and nothing waits for those.
  await page.route(/[?&]_rsc=/, (route) => route.abort());
  const sizes: Promise<number>[] = [];
  page.on('response', (response) => {
    if (response.request().resourceType() !== 'script') return;
    sizes.push(response.body().then((body) => gzipSync(body).length));
  });
  await page.goto('/');
  await page.getByText('Count the stock').first().waitFor();
  const files = await Promise.all(sizes);
  judge(
    'inbox JavaScript, gzipped kB',
    sum(files) / 1000,
    { atMost: 250 },
    `${files.length} files`,
  );
};
