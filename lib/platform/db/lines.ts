import { singleton } from '@/lib/platform/basics/singleton';
import { currentScope } from './scope';

// Of a node's transactions that want one busy lock, only the first waits in the database. The others
// roll back, wait here with no connection, and run again in their turn.

const lines = singleton('lines', () => new Map<string, (() => void)[]>());

/** Thrown through a transaction's work. Next loads modules twice, so it is known by its field. */
export interface Crowded {
  crowdedLine?: string;
}

/** Runs `wait`, which may block on the lock called `name`, once no other transaction here does. */
export function waitInLine<Value>(name: string, wait: () => Promise<Value>): Promise<Value> {
  const places = currentScope()?.session.places;
  if (!places) throw new Error('A lock needs a transaction.');
  if (!places.has(name)) {
    if (lines.has(name))
      throw Object.assign(new Error(`Others wait for ${name}.`), { crowdedLine: name });
    lines.set(name, []);
    places.add(name);
  }
  return wait();
}

export async function reachFront(name: string, places: Set<string>): Promise<void> {
  const line = lines.get(name);
  if (line) await new Promise<void>((resolve) => line.push(resolve));
  else lines.set(name, []);
  places.add(name);
}

export function leaveLines(places: Set<string>): void {
  for (const name of places) {
    const next = lines.get(name)?.shift();
    if (next) next();
    else lines.delete(name);
  }
  places.clear();
}
