// The inbox once work has left dead rows at the head of every list, and while more is being done.
import { setTimeout as sleep } from 'node:timers/promises';
import { maxBy, range } from 'es-toolkit';
import { ENGINE_ACTOR, type Actor } from '@/engine/base/actor';
import { query } from '@/lib/platform/db/query';
import { startInstance } from '@/lib/processes/instances/start-instance';
import { completeTask } from '@/lib/processes/user-tasks/complete-task';
import { WORKERS } from '../backlog/company';
import { STEPS } from '../backlog/order-model';
import { inDatabase } from '../servers/cluster';
import { FIRST_PAGE, gettingInbox, spreadOf, warmUp } from '../servers/probes';
import { serve, type Served } from '../servers/server';
import { settle } from '../servers/work-orders';
import { CLIENTS } from '../support/fixtures';
import { p95, progress, sample } from '../support/measure';
import { headline, ms, note, perSecond } from '../support/report';
import { effort, scale } from '../support/scale';
import type { Section } from './section';

const SAMPLES = 300;
const PER_SECOND = 20;
const WRITER = 'broad';

const MOST_URGENT = `
  SELECT id, element_id AS step, process_id AS "processId", substr(offered_to[1], 3) AS team,
    queue AS desk, priority AS urgency, due_at AS due, summary AS customer
  FROM tasks WHERE status = 'open' AND holder IS NULL
  ORDER BY -priority::int8, coalesce(queued_at, created_at), id LIMIT $1`;

type Urgent = Record<'id' | 'step' | 'processId' | 'team' | 'due' | 'customer', string> & {
  desk: string | null;
  urgency: number;
};

/** A new order takes the place of each that ends, so the backlog keeps its size. */
async function completeMostUrgent(count: number): Promise<void> {
  const tasks = (await query<Urgent>(MOST_URGENT, [count])).values();
  const work = async (client: number): Promise<void> => {
    for (const { id, step, processId, ...order } of tasks) {
      const temp: Actor = {
        ...{
          ...ENGINE_ACTOR,
          id: `temp-${process.pid}-${client}`,
          kind: 'person',
          access: 'worker',
        },
        ...{ groups: [order.team], queues: order.desk ? [order.desk] : [] },
      };
      await completeTask(temp, id, { claim: true });
      if (step === STEPS[0].id) continue;
      const variables = { ...order, requester: 'buyer-0' };
      await startInstance(ENGINE_ACTOR, { processId, businessKey: `RE-${id}`, variables });
    }
  };
  await Promise.all(range(CLIENTS).map(work));
  await settle();
}

/** Completes the head of a measured list, as a browser would, until stopped. Gives its rate. */
async function keepCompleting({ call, get }: Served, stop: AbortSignal): Promise<number> {
  const startedAt = performance.now();
  let done = 0;
  while (!stop.aborted) {
    const { items } = JSON.parse(await get(WRITER, FIRST_PAGE));
    const sent: Promise<unknown>[] = [];
    for (const { id } of items) {
      await sleep(Math.max(0, startedAt + (1000 * done) / PER_SECOND - performance.now()));
      if (stop.aborted) break;
      sent.push(
        call(WRITER, 'POST', `/tasks/${id}/complete`, { claim: true }, crypto.randomUUID()),
      );
      done++;
    }
    await Promise.all(sent);
  }
  return (1000 * done) / (performance.now() - startedAt);
}

export const churn: Section = async ({ cluster }) => {
  const url = await cluster.backlog('large');
  const people = Object.keys(WORKERS);
  await using server = await serve(url, people);
  const probes = Object.fromEntries(people.map((who) => [who, gettingInbox(server, who)]));
  await warmUp(server);
  const quiet = await sample(probes, SAMPLES);

  const count = effort(scale.size / 10);
  progress(`completing ${count.toLocaleString('en')} tasks`);
  await inDatabase(url, () => completeMostUrgent(count));
  progress('completed');
  const stopping = new AbortController();
  const [rate, busy] = await Promise.all([
    keepCompleting(server, stopping.signal),
    sample(probes, SAMPLES).finally(() => stopping.abort()),
  ]);

  note('completions meanwhile', perSecond(rate));
  const inboxes = people.map((who) => ({ who, before: quiet[who] ?? [], after: busy[who] ?? [] }));
  for (const { who, before, after } of inboxes)
    note(who, `${spreadOf(after)}; quiet: ${spreadOf(before)}`);
  const worst = maxBy(inboxes, ({ before, after }) => p95(after) / p95(before));
  const [before, after] = [p95(worst?.before ?? []), p95(worst?.after ?? [])];
  headline('inboxUnderChurn', after / before, `${worst?.who}: ${ms(after)} against ${ms(before)}`);
};
