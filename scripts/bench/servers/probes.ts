import { median, p95, sample, time, type Probe } from '../support/measure';
import { judge, ms } from '../support/report';
import type { Served } from './server';

export const FIRST_PAGE = '/tasks?view=available';

/** Gets these at once, as a browser does, and waits for them all. */
export const getting =
  (server: Served, who: string, ...paths: string[]): Probe =>
  () =>
    time(() => Promise.all(paths.map((path) => server.get(who, path))));

export const gettingInbox = (server: Served, who: string): Probe =>
  getting(server, who, FIRST_PAGE, '/tasks/counts');

/** As the person for whom it is quickest, which makes every ratio to it the strictest. */
export const gettingMe = (server: Served): Probe => getting(server, 'rare', '/me');

/** A server is not at its quickest until it has answered some thousands of times. */
export const warmUp = (server: Served): Promise<unknown> => sample({ me: gettingMe(server) }, 2000);

export const spreadOf = (samples: number[]): string =>
  `p95 ${ms(p95(samples))}, median ${ms(median(samples))}`;

export function judgeAgainstMe(
  name: string,
  samples: number[],
  me: number[],
  atMost: number,
): void {
  judge(name, p95(samples) / p95(me), { atMost }, spreadOf(samples));
}
