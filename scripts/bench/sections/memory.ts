import { WORKERS } from '../backlog/company';
import { median, sample } from '../support/measure';
import { gettingInbox } from '../servers/probes';
import { judge, megabytes } from '../support/report';
import { effort } from '../support/scale';
import type { Section } from './section';
import { serve } from '../servers/server';

/** A median, because the collector makes it rise and fall. */
async function residentBytes(databaseUrl: string): Promise<number> {
  const people = Object.keys(WORKERS);
  await using server = await serve(databaseUrl, people);
  const probes = Object.fromEntries(people.map((who) => [who, gettingInbox(server, who)]));
  const readings: number[] = [];
  while (readings.length < effort(15)) {
    await sample(probes, 40);
    readings.push(await server.residentBytes());
  }
  return median(readings);
}

export const memory: Section = async ({ cluster }) => {
  const few = await residentBytes(await cluster.backlog('small'));
  const many = await residentBytes(await cluster.backlog('large'));
  const source = `${megabytes(many)} with the large data set, ${megabytes(few)} with the small`;
  judge('resident memory', many / few, { atMost: 1.2 }, source);
};
