import { minBy } from 'es-toolkit';
import { clock, saveClock, setClock } from '@/lib/platform/basics/clock';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
/** Nights are spread evenly, so that the story doesn't depend on the hour or the weekday. */
export const OFFICE_HOUR = DAY / 8;

type Action = () => Promise<unknown>;

/**
 * Plays actions in the order of their times, with the clock showing each one's time. Every time is
 * a fixed distance from now, so the same things happen in the same order whenever it is played.
 */
export class Timeline {
  readonly now = clock.ms();
  /** The time of the action that is playing. */
  time = this.now;
  private readonly planned = new Set<{ time: number; action: Action }>();
  private seed = 2024;

  /** What would come after now never happens. */
  at(time: number, action: Action): void {
    if (time <= this.now) this.planned.add({ time: Math.round(time), action });
  }

  /** Seeded, so that every demo tells the same story. */
  between(least: number, most: number): number {
    this.seed = (this.seed * 48_271) % 2_147_483_647;
    return least + (this.seed / 2_147_483_647) * (most - least);
  }

  pick<Item>(items: readonly Item[]): Item {
    const item = items[Math.floor(this.between(0, items.length))];
    if (item === undefined) throw new Error('The demo has nothing to pick from.');
    return item;
  }

  /**
   * Setting the clock back lets the ordinary commands write the history, so that facts, due dates
   * and timers all agree. It is set for the whole process: play only before serving.
   */
  async play(): Promise<void> {
    const restoreClock = saveClock();
    setClock(() => this.time);
    try {
      for (let next; (next = minBy([...this.planned], (each) => each.time));) {
        this.planned.delete(next);
        this.time = next.time;
        await next.action();
      }
    } finally {
      restoreClock();
    }
  }
}
