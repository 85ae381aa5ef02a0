import { createContext, Script } from 'node:vm';
import { cpuMs } from '@/lib/processes/cascade/cpu-time';

export const EXPRESSION_MS = 1000;
const ATTEMPTS = 3;

const context = createContext({ work: null });
const script = new Script('work()');

export class TooSlow extends Error {
  constructor() {
    super(`An expression may take at most ${EXPRESSION_MS} ms.`);
  }
}

/** Runs pure work with a time limit. It is no sandbox: the work is Baton's own code. */
export function timeboxed<T>(work: () => T, attempt = 1): T {
  const before = cpuMs();
  context.work = work;
  try {
    return script.runInContext(context, { timeout: EXPRESSION_MS });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    // The limit is wall time. Work that hardly got the processor deserves another go.
    const wasStarved = cpuMs() - before < EXPRESSION_MS / 2;
    if (wasStarved && attempt < ATTEMPTS) return timeboxed(work, attempt + 1);
    throw new TooSlow();
  } finally {
    context.work = null;
  }
}
