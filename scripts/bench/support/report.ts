import { round } from 'es-toolkit';
import { scale } from './scale';

export type Target = { atLeast: number } | { atMost: number };

const TARGETS = {
  throughputVsPeer: { atLeast: 7 },
  httpVsPeer: { atLeast: 3 },
  realisticVsPeer: { atLeast: 8 },
  claimVsFloor: { atLeast: 0.8 },
  claimVsCheckpointSize: { atMost: 1.25 },
  inboxGrowth: { atMost: 1.25 },
  inboxVsEmptyRoute: { atMost: 5 },
  inboxUnderChurn: { atMost: 2 },
  worstSearch: { atMost: 10 },
} satisfies Record<string, Target>;

const figures: Record<string, number | null> = Object.fromEntries(
  Object.keys(TARGETS).map((name) => [name, null]),
);
const missed: string[] = [];

export const ms = (value: number): string => `${round(value, 2)} ms`;
export const megabytes = (bytes: number): string => `${round(bytes / 1e6, 1)} MB`;
export const perSecond = (value: number): string => `${Math.round(value)}/s`;

/** Prints a measurement that has no target. */
export function note(name: string, text: string): void {
  console.log(`  ${name.padEnd(44)} ${text}`);
}

/** Prints a figure against its target, with the absolute values that it comes from. */
export function judge(name: string, value: number, target: Target, source: string): void {
  const [isMet, bound] =
    'atLeast' in target
      ? [value >= target.atLeast, `≥ ${round(target.atLeast, 2)}`]
      : [value <= target.atMost, `≤ ${round(target.atMost, 2)}`];
  if (!isMet) missed.push(name);
  const verdict = `${round(value, 2)} (${bound}${isMet ? '' : ', MISSED'})`;
  note(name, `${verdict.padEnd(24)} ${source}`);
}

/** One of the figures of the last line. */
export function headline(name: keyof typeof TARGETS, value: number, source: string): void {
  figures[name] = round(value, 2);
  judge(name, value, TARGETS[name], source);
}

/** A figure that was not measured is null. */
export function printSummary(): void {
  console.log(missed.length ? `Missed: ${missed.join('; ')}` : 'No measured target was missed.');
  console.log(JSON.stringify({ ...figures, size: scale.size, brief: scale.isBrief }));
}
