// What can be compensated. Each finished item is a part, or the checkpoint would grow with the loop.
import { range } from 'es-toolkit';
import { PAGE_SIZE } from './limits';
import { partsUnder, readPart, removePart, requireParts, writePart } from './parts';
import type { Run } from './run';
import type { Activation, Finished } from './state';

/** These parts outlive their loop, so they belong to the process. */
const PREFIX = 'c';

export function keepFinishedItem(run: Run, loop: Activation, finished: Finished): void {
  let items = loop.done?.at(-1)?.items;
  if (!items) {
    items = { prefix: PREFIX + loop.key, count: 0 };
    (loop.done ??= []).push({ elementId: loop.elementId, variables: {}, inside: [], items });
  }
  writePart(run, run.checkpoint.process, `${items.prefix}${items.count++}`, finished);
  run.checkpoint.keepsFinished = true;
}

/** Takes the newest off a list. */
export function takeFinished(run: Run, list: Finished[]): Finished | undefined {
  const items = list.at(-1)?.items;
  if (!items) return list.pop();
  const keyAt = (index: number): string => `${items.prefix}${index}`;
  const key = keyAt(--items.count);
  // Each lack makes the step start over, so it asks for a page.
  if (!run.written.has(key) && !run.loaded.parts.has(key))
    requireParts(run, range(Math.max(0, items.count - PAGE_SIZE), items.count + 1).map(keyAt));
  const finished = structuredClone(readPart(run, key) as Finished);
  removePart(run, key);
  if (items.count === 0) list.pop();
  return finished;
}

export function renameFinished(run: Run, list: Finished[], renamed: (id: string) => string): void {
  const { process } = run.checkpoint;
  for (const finished of list) {
    finished.elementId = renamed(finished.elementId);
    renameFinished(run, finished.inside, renamed);
    const { prefix = '', count = 0 } = finished.items ?? {};
    for (const key of range(count).map((index) => `${prefix}${index}`)) {
      const item = structuredClone(partsUnder(run, process, PREFIX)(key) as Finished);
      renameFinished(run, [item], renamed);
      writePart(run, process, key, item);
    }
  }
}

export function forgetFinished(run: Run): void {
  const { checkpoint, written, effects } = run;
  delete checkpoint.process.done;
  if (!checkpoint.keepsFinished) return;
  delete checkpoint.keepsFinished;
  for (const key of written.keys()) if (key.startsWith(PREFIX)) written.delete(key);
  effects.parts.removedPrefixes.push(PREFIX);
}
