import { MANAGER, WORKERS } from '../backlog/company';
import { sample, time, type Probe } from '../support/measure';
import { FIRST_PAGE, getting, gettingMe, judgeAgainstMe, spreadOf } from '../servers/probes';
import { note } from '../support/report';
import type { Section } from './section';
import { serve, type Served } from '../servers/server';

const SAMPLES = 200;

/** From one task in a million to every other task. */
const SEARCHES = {
  'an order number': 'PO-1876543',
  'a customer (0.1%)': 'Juniper Dairy',
  'a word (2.5%)': 'juniper',
  'a task name (50%)': 'approve',
};

/** The path of page 200, or of the last page of a shorter list. */
async function deepPage(server: Served, who: string): Promise<string> {
  let path = FIRST_PAGE;
  for (let page = 1; page < 200; page++) {
    const { nextCursor } = JSON.parse(await server.get(who, path));
    if (!nextCursor) break;
    path = `${FIRST_PAGE}&cursor=${nextCursor}`;
  }
  return path;
}

/** A manager puts the task back, since Next passes over what the caller released. */
const takingNext =
  ({ call }: Served, who: string): Probe =>
  async () => {
    let answer = '';
    const elapsed = await time(async () => (answer = await call(who, 'POST', '/tasks/next', {})));
    await call(MANAGER, 'POST', `/tasks/${JSON.parse(answer).id}/reassign`, { userId: null });
    return elapsed;
  };

export const lists: Section = async ({ cluster }) => {
  const people = Object.keys(WORKERS);
  await using server = await serve(await cluster.backlog('large'), [...people, MANAGER]);
  const probes: Record<string, Probe> = {};
  for (const who of people) {
    probes[`${who}: page 200`] = getting(server, who, await deepPage(server, who));
    probes[`${who}: by due date`] = getting(server, who, `${FIRST_PAGE}&sort=due`);
    for (const [name, text] of Object.entries(SEARCHES)) {
      const path = `${FIRST_PAGE}&q=${encodeURIComponent(text)}`;
      probes[`${who}: search for ${name}`] = getting(server, who, path);
    }
    probes[`${who}: Next`] = takingNext(server, who);
  }
  // GET /me is not at its quickest until it has run some thousands of times.
  await sample({ me: gettingMe(server) }, 2000);
  const { me = [], ...samples } = await sample<string>(
    { me: gettingMe(server), ...probes },
    SAMPLES,
  );
  note('GET /me', spreadOf(me));
  for (const [name, own] of Object.entries(samples)) judgeAgainstMe(name, own, me, 10);
};
