import { singleton } from './singleton';

type TimeSource = () => number;

const current = singleton('clock', () => ({ read: (() => Date.now()) as TimeSource }));

/** Where lib learns the time. Pauses and durations are measured with `performance.now()`. */
export const clock = {
  ms: (): number => current.read(),
  now: (): Date => new Date(current.read()),
  iso: (): string => new Date(current.read()).toISOString(),
};

/** Sets the clock of the whole process. */
export function setClock(read: TimeSource): void {
  current.read = read;
}

/** Answers with a function that undoes every later `setClock`. */
export function saveClock(): () => void {
  const { read } = current;
  return () => setClock(read);
}
