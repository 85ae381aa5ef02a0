import { setImmediate } from 'node:timers/promises';
import { expect, onTestFinished, vi } from 'vitest';
import { database } from '@/lib/platform/db/database';
import { listen, notify } from '@/lib/platform/db/notifications';
import type { Client } from '@/lib/testing/api';
import { hub } from '../hub';
import { flushHints } from '@/lib/tasks/store/hints/publish';

/** Resolves once everything published so far has reached its streams, so that silence proves something. */
export async function settle() {
  flushHints();
  await setImmediate();
  const { pool } = database();
  await vi.waitUntil(() => pool.idleCount === pool.totalCount, { timeout: 60_000, interval: 5 });
  let arrive = () => {};
  const arrived = new Promise<void>((resolve) => (arrive = resolve));
  const stop = await listen('test_barrier', () => arrive());
  notify('test_barrier');
  await arrived;
  stop();
  await hub().takeTurn();
  await setImmediate();
}

export async function openEvents(who: Client, query = '') {
  await settle();
  const response = await who.send('GET', `/events${query}`);
  expect(response.headers.get('content-type')).toBe('text/event-stream');
  const reader = response.body!.getReader();
  expect(Buffer.from((await reader.read()).value!).toString()).toBe(': subscribed\n\n');
  onTestFinished(() => reader.cancel());

  let text = '';
  const stream = {
    ended: false,
    /** The events since the last call. A named one has `event`. */
    async heard() {
      await settle();
      const frames = [...text.matchAll(/^(?:event: (.*)\n)?data: (.*)$/gm)];
      text = '';
      return frames.map(([, event, data]) => ({ ...(event && { event }), ...JSON.parse(data) }));
    },
  };
  void (async () => {
    for (let next; !(next = await reader.read()).done;) text += Buffer.from(next.value);
    stream.ended = true;
  })();
  return stream;
}
