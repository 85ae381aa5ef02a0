import { expect } from 'vitest';
import type { Client } from '@/lib/testing/api';
import type { ServedOperation } from '@/lib/testing/routes';
import { ROUTE_TABLE } from './route-table';
import type { World } from './world';

export type ValidRequest = Awaited<ReturnType<typeof validRequest>>;

/** The request that a route's row describes, with the things that it names made in `world`. */
export async function validRequest({ name, method, path, handler }: ServedOperation, world: World) {
  const row = ROUTE_TABLE[name];
  if (!row) throw new Error(`Give '${name}' a row in app/api/testing/route-table.ts.`);
  const params: Record<string, string> = {};
  for (const [index, [, segment, param]] of [...path.matchAll(/([\w-]+)\/\[(\w+)]/g)].entries())
    params[param] = await world.id([row.of].flat()[index] ?? segment);
  const body = typeof row.body === 'function' ? await row.body(world) : row.body;
  const url = (others = {}) =>
    path.replace(/\[(\w+)]/g, (_, param) => encodeURIComponent({ ...params, ...others }[param]!));

  /** `call` also holds the answer to its schema. A stream of events has no end to wait for. */
  async function send(caller: Client) {
    if (handler.operation.produces !== 'text/event-stream') return caller.call(method, url(), body);
    const response = await caller.send(method, url());
    if (!response.ok) return { status: response.status, body: await response.json(), text: '' };
    await response.body?.cancel();
    return { status: response.status, body: null, text: '' };
  }

  async function succeed(caller: Client, kind: string) {
    const { status, text } = await send(caller);
    expect(status, `${kind}: ${text}`).toBeLessThan(300);
  }
  return { row, params, body, url, send, succeed };
}
