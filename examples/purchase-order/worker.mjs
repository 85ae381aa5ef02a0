// A job worker for the purchase order example. It stands in for a supplier's system: it places
// each order, and then reports that the order has been shipped.
//
//   BATON_URL=http://127.0.0.1:3000 BATON_TOKEN=<token> node worker.mjs
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';

/** @typedef {(path: string, body: object) => Promise<any>} Post */
/** @typedef {{ id: string, leaseId: string, variables: Record<string, unknown> }} Job */

/** @type {(url: string, token: string) => Post} */
function connect(url, token) {
  return async (path, body) => {
    const response = await fetch(`${url}/api/v1${path}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
    const answer = await response.json();
    if (!response.ok) throw new Error(`${path}: ${answer.detail}`);
    return answer;
  };
}

/**
 * A job can come twice, if its lease runs out. Its id keeps the supplier from ordering twice.
 * @param {Job} job
 */
async function orderFromSupplier({ id, variables }) {
  if (!variables.item) throw new Error('The order has no item.');
  return { orderNumber: `PO-${id.padStart(6, '0')}` };
}

/** @type {(post: Post, job: Job) => Promise<void>} */
async function work(post, job) {
  const { leaseId } = job;
  let order;
  try {
    order = await orderFromSupplier(job);
  } catch (error) {
    // Baton offers the job again after a pause, and raises an incident when no retry is left.
    await post(`/jobs/${job.id}/fail`, { leaseId, message: String(error) });
    return;
  }
  await post(`/jobs/${job.id}/complete`, { leaseId, outputs: order });
  await post('/messages', {
    name: 'order-shipped',
    correlationKey: order.orderNumber,
    variables: { carrier: 'Parcel post' },
  });
}

/**
 * Works on the jobs that are there, or that come within `waitMs`, and gives their number.
 * @type {(post: Post, waitMs: number) => Promise<number>}
 */
export async function poll(post, waitMs) {
  const { items } = await post('/jobs/activate', { type: 'place-order', limit: 10, waitMs });
  for (const job of items) await work(post, job);
  return items.length;
}

async function main() {
  const { BATON_URL = 'http://127.0.0.1:3000', BATON_TOKEN } = process.env;
  if (!BATON_TOKEN) {
    console.error('Set BATON_TOKEN to a token with the scopes jobs:place-order and messages.');
    process.exit(1);
  }
  const post = connect(BATON_URL, BATON_TOKEN);
  console.log(`Waiting for place-order jobs at ${BATON_URL}`);
  for (;;) {
    try {
      const count = await poll(post, 20_000);
      if (count > 0) console.log(`Worked on ${count} job(s)`);
    } catch (error) {
      console.error(`${error} Trying again in 5 seconds.`);
      await sleep(5000);
    }
  }
}

if (import.meta.url === pathToFileURL(process.argv[1] ?? '').href) await main();
