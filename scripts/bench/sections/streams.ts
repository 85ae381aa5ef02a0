import { setTimeout as sleep } from 'node:timers/promises';
import { chunk, mean, range, round } from 'es-toolkit';
import split from 'split2';
import { query } from '@/lib/platform/db/query';
import { isActive, PEOPLE, personId } from '../backlog/company';
import { inDatabase } from '../servers/cluster';
import { median, p95, sample, time } from '../support/measure';
import { getting, spreadOf } from '../servers/probes';
import { judge, megabytes, ms, note } from '../support/report';
import { effort } from '../support/scale';
import type { Section } from './section';
import { serve, type Served } from '../servers/server';

const STREAMS = 2000;
const CLAIMS = 300;
const WARM_UP_CLAIMS = 50;
const PAUSE_MS = 70;
const BATCHING_MS = 100;

/** The newest tasks that one of these people can claim, each with such a person. */
const CLAIMABLE = `
  SELECT t.id, taker.id AS who FROM tasks t, LATERAL (
    SELECT u.id FROM users u WHERE u.id = ANY ($1) AND u.groups && ARRAY[substr(t.admitted[1], 3)]
      AND NOT t.eligibility->'excludedUsers' ? u.id LIMIT 1
  ) taker WHERE t.status = 'open' AND t.holder IS NULL ORDER BY t.created_at DESC LIMIT $2`;

interface Claim {
  id: string;
  who: string;
}

/** Opens a stream as the inbox does, and tells of each task that enters or leaves its lists. */
async function listen(server: Served, who: string, hear: (id: string) => void): Promise<void> {
  const response = await server.open(who, '/events?extras=true');
  // Stopping the server cuts the stream.
  response.on('error', () => {});
  response.pipe(split('\n\n')).on('data', (frame: string) => {
    if (frame.startsWith('data: ')) hear(JSON.parse(frame.slice('data: '.length)).taskId);
  });
}

export const streams: Section = async ({ cluster }) => {
  const url = await cluster.backlog('large');
  const everyOther = range(0, PEOPLE, 2).filter(isActive);
  const people = everyOther.slice(0, STREAMS).map(personId);
  const claims = await inDatabase(url, () =>
    query<Claim>(CLAIMABLE, [people, WARM_UP_CLAIMS + effort(CLAIMS)]),
  );
  await using server = await serve(url, people);
  await sample({ me: getting(server, personId(0), '/me') }, 2000);

  const heard = new Map(claims.map(({ id }): [string, number[]] => [id, []]));
  const before = await server.residentBytes();
  for (const some of chunk(people, 50)) {
    await Promise.all(
      some.map((who) => listen(server, who, (id) => heard.get(id)?.push(performance.now()))),
    );
  }
  const after = await server.residentBytes();
  const each = `${Math.round((after - before) / STREAMS / 1000)} kB each`;
  note('memory for 2,000 streams', `${megabytes(before)} to ${megabytes(after)}, ${each}`);

  const sent: { at: number; elapsed: number; arrivals: number[] }[] = [];
  for (const { id, who } of claims) {
    const at = performance.now();
    const elapsed = await time(() => server.call(who, 'POST', `/tasks/${id}/claim`, {}));
    sent.push({ at, elapsed, arrivals: heard.get(id) ?? [] });
    await sleep(PAUSE_MS);
  }
  await sleep(1000);
  heard.clear();
  for (const { id, who } of claims) await server.call(who, 'POST', `/tasks/${id}/release`, {});

  const measured = sent.slice(WARM_UP_CLAIMS);
  const audiences = measured.map(({ arrivals }) => arrivals.length);
  if (audiences.includes(0)) throw new Error('Nobody heard of a claim.');
  // From the moment that the claim was sent, which is before its commit.
  const delays = measured.flatMap(({ at, arrivals }) => arrivals.map((arrival) => arrival - at));
  const claimTimes = measured.map(({ elapsed }) => elapsed);
  note('a claim', spreadOf(claimTimes));
  const atMost = 5 * p95(claimTimes) + BATCHING_MS;
  judge('claim to event, p95 in ms', p95(delays), { atMost }, `median ${ms(median(delays))}`);
  const spread = `median ${median(audiences)}, mean ${round(mean(audiences))}`;
  judge('most streams told of one claim', Math.max(...audiences), { atMost: STREAMS - 1 }, spread);
};
