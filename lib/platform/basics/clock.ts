import { singleton } from './singleton';

type TimeSource = () => number;

const current = singleton('clock', () => ({ read: (() => Date.now()) as TimeSource }));

/** Where lib learns the time. Pauses and durations are measured with `performance.now()`. */
export const clock = {
  ms: (): number => current.read(),
  now: (): Date => new Date(current.read()),
  iso: (): string => new Date(current.read()).toISOString(),
};

export const HOUR_MS = 60 * 60 * 1000;
export const daysAgo = (days: number): Date => new Date(clock.ms() - days * 24 * HOUR_MS);

/** Sets the clock of the whole process. */
export function setClock(read: TimeSource): void {
  current.read = read;
}

/** Answers with a function that undoes every later `setClock`. */
export function saveClock(): () => void {
  const { read } = current;
  return () => setClock(read);
}
