import { createContext, Script } from 'node:vm';
import type { Environment } from '@/engine/environment';

export const MAX_EXPRESSION_MS = 1000;

// The vm is a time limit and no sandbox. Making a context is slow, so all work shares one.
const context = createContext({});
const call = new Script('work()');

function timeboxed<Value>(work: () => Value): Value {
  context.work = work;
  try {
    return call.runInContext(context, { timeout: MAX_EXPRESSION_MS });
  } finally {
    context.work = undefined;
  }
}

/** What the engine is told about the world at this moment. */
export const currentEnvironment = (): Environment => ({ now: new Date().toISOString(), timeboxed });
