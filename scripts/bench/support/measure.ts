import { mean, range, sum } from 'es-toolkit';
import { at } from './fixtures';

export function percentile(samples: number[], fraction: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  return at(sorted, Math.ceil(fraction * samples.length) - 1);
}

export const p95 = (samples: number[]): number => percentile(samples, 0.95);
export const median = (samples: number[]): number => percentile(samples, 0.5);

/** In milliseconds. */
export async function time(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** Does something once, and gives the milliseconds that count. */
export type Probe = () => Promise<number>;

const RUN = 10;

/**
 * Samples the probes in turns of ten, so that a machine whose speed drifts treats them alike. A
 * quarter as many samples come first, to warm up, and are dropped.
 */
export async function sample<Name extends string>(
  probes: Record<Name, Probe>,
  count: number,
): Promise<Record<Name, number[]>> {
  const names = Object.keys(probes) as Name[];
  const samples = names.map((): number[] => []);
  for (let taken = -count / 4; taken < count; taken += RUN) {
    for (const [index, name] of names.entries()) {
      for (let run = 0; run < RUN; run++) at(samples, index).push(await probes[name]());
    }
  }
  const kept = names.map((name, index) => [name, at(samples, index).slice(-count)]);
  return Object.fromEntries(kept);
}

/** Works for about so many seconds, and gives the tasks done a second. */
export type Runner = (seconds: number) => Promise<number>;

/** How many times a second the clients get through `work` between them, `settle` included. */
export async function rateOf(
  seconds: number,
  clients: number,
  work: (client: number) => Promise<void>,
  settle?: () => Promise<void>,
): Promise<number> {
  const startedAt = performance.now();
  const counts = await Promise.all(
    range(clients).map(async (client) => {
      let count = 0;
      for (; performance.now() < startedAt + seconds * 1000; count++) await work(client);
      return count;
    }),
  );
  await settle?.();
  return sum(counts) / ((performance.now() - startedAt) / 1000);
}

const WARM_UP_SECONDS = 20;
const TURNS = 5;
const TURN_SECONDS = 5;

/** The mean rate of each. They take turns, because a shared machine's speed drifts. */
export async function race(runners: Runner[]): Promise<number[]> {
  for (const run of runners) await run(WARM_UP_SECONDS);
  const rates = runners.map((): number[] => []);
  for (let turn = 0; turn < TURNS; turn++) {
    for (const [index, run] of runners.entries()) at(rates, index).push(await run(TURN_SECONDS));
  }
  return rates.map(mean);
}

/** A line on standard error, after the minutes and seconds since the start. */
export function progress(text: string): void {
  console.error(`${new Date(performance.now()).toISOString().slice(11, 19)}  ${text}`);
}
