import { clock, setClock } from '@/lib/platform/basics/clock';

/** Stops lib's clock at this moment. */
export function setTime(time: Date | string | number = clock.ms()): void {
  const ms = new Date(time).getTime();
  setClock(() => ms);
}

/** Moves lib's clock on, and leaves it stopped. */
export const passTime = (ms: number): void => setTime(clock.ms() + ms);
