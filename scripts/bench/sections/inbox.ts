import { WORKERS } from '../backlog/company';
import { at } from '../support/fixtures';
import { p95, sample } from '../support/measure';
import { FIRST_PAGE, getting, gettingInbox, gettingMe, spreadOf, warmUp } from '../servers/probes';
import { headline, judge, ms, note } from '../support/report';
import type { Section } from './section';
import { serve } from '../servers/server';

const SAMPLES = 500;

export const inbox: Section = async ({ cluster }) => {
  const people = Object.keys(WORKERS);
  const urls = [await cluster.backlog('small'), await cluster.backlog('large')] as const;
  await using small = await serve(urls[0], people);
  await using large = await serve(urls[1], people);

  const probes = people.flatMap((who) => [
    [`${who}, small`, gettingInbox(small, who)],
    [`${who}, large`, gettingInbox(large, who)],
  ]);
  for (const server of [small, large]) {
    for (const who of people) {
      const { nextCursor } = JSON.parse(await server.get(who, FIRST_PAGE));
      if (!nextCursor) throw new Error(`The first page of ${who} is not full.`);
    }
  }
  await Promise.all([small, large].map(warmUp));
  const samples = await sample(
    {
      'GET /api/health/live': getting(large, 'rare', '/api/health/live'),
      'GET /me': gettingMe(large),
      ...Object.fromEntries(probes),
    },
    SAMPLES,
  );
  for (const [name, own] of Object.entries(samples)) note(name, spreadOf(own));

  const p95Of = (name: string): number => p95(samples[name] ?? []);
  const [me, nothing] = [p95Of('GET /me'), p95Of('GET /api/health/live')];
  judge('GET /me against nothing', me / nothing, { atMost: 2 }, `${ms(me)} against ${ms(nothing)}`);

  const inboxes = people.map((who) => ({
    who,
    few: p95Of(`${who}, small`),
    many: p95Of(`${who}, large`),
  }));
  const { who, few, many } = at(inboxes.toSorted((a, b) => b.many / b.few - a.many / a.few));
  headline('inboxGrowth', many / few, `${who}: ${ms(many)} against ${ms(few)}`);
  const slowest = at(inboxes.toSorted((a, b) => b.many - a.many));
  const source = `${slowest.who}: ${ms(slowest.many)} against ${ms(me)}`;
  headline('inboxVsEmptyRoute', slowest.many / me, source);
};
