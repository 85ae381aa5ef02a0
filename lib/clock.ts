import { singleton } from './singleton';

type TimeSource = () => number;

const current = singleton('clock', () => ({ read: (() => Date.now()) as TimeSource }));

/** Where lib learns the time. Pauses and durations are measured with `performance.now()`. */
export const clock = {
  ms: (): number => current.read(),
  now: (): Date => new Date(current.read()),
  iso: (): string => new Date(current.read()).toISOString(),
};

/** Sets the clock of the whole process, and answers with what puts the last one back. */
export function setClock(read: TimeSource): () => void {
  const last = current.read;
  current.read = read;
  return () => void (current.read = last);
}
