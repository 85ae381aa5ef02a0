import type { ActingPerson } from '@/engine/base/acting-person';
import type { StepEnvironment } from '@/engine/runtime/step';
import { clock } from '@/lib/platform/basics/clock';
import { settings } from '@/lib/platform/settings/settings';

/** Real models pass a command through a few instances; only a loop goes this deep. */
const SUSPECT_DEPTH = 20;
const MAX_DEEP_HOPS = 2000;
/** Hops wait for the database, so past this many the clock counts too. */
const SUSPECT_HOPS = 200;
const MAX_SUSPECT_MS = 3000;

/** Unlike the wall clock, this does not run on while a busy machine keeps the process waiting. */
function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** What one request may spend, over all the instances that it moves. */
export class Budget {
  private readonly createdAt = performance.now();
  private usedMs = 0;
  private deepHops = 0;

  /** `person` is whose request it is. */
  constructor(private readonly person?: ActingPerson) {}

  /** Counts a command that one instance gives another, `depth` such commands from the request. */
  hop(depth: number): void {
    if (depth > SUSPECT_DEPTH) this.deepHops++;
  }

  /** Runs engine code, and charges its time. */
  spend<T>(work: (environment: StepEnvironment) => T): T {
    const startedAt = cpuMs();
    const computedMs = (): number => this.usedMs + cpuMs() - startedAt;
    try {
      return work({
        now: clock.iso(),
        timeZone: settings().TIME_ZONE,
        person: this.person,
        spentMs: () => (this.isExhausted() ? Infinity : computedMs()),
        uuid: () => crypto.randomUUID(),
      });
    } finally {
      this.usedMs = computedMs();
    }
  }

  private isExhausted(): boolean {
    const isLate = performance.now() - this.createdAt > MAX_SUSPECT_MS;
    const allowedHops = isLate ? SUSPECT_HOPS : MAX_DEEP_HOPS;
    return this.deepHops > allowedHops;
  }
}
