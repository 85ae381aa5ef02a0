import { range } from 'es-toolkit';
import { itemKey, itemKeysIn, itemPrefix, ownerKey } from './keys';
import { PAGE_SIZE } from './limits';
import { partsUnder, readPart, removePart, requireParts, writePart } from './parts';
import { bringToLife, isInside, loopOf, nodeById, present, schedule, type Run } from './run';
import type { Activation, Wait } from './state';
import { closeWaits } from './waits';

export function newActivation(
  key: string,
  elementId: string,
  role: Activation['role'],
): Activation {
  return { key, elementId, role, serial: 0, variables: {}, children: [], waits: [] };
}

function register(run: Run, activation: Activation): Activation {
  run.live.set(activation.key, activation);
  run.fresh.add(activation.key);
  return activation;
}

export function addChild(run: Run, scope: Activation, elementId: string): Activation {
  const node = nodeById(run, elementId);
  const role = 'loop' in node && node.loop ? 'loop' : 'element';
  const child = newActivation(`${scope.key}${++scope.serial}.`, elementId, role);
  scope.children.push(child);
  return register(run, child);
}

/** Puts a token at an element. It enters when its turn comes. */
export function addToken(run: Run, scope: Activation, elementId: string): Activation {
  const token = addChild(run, scope, elementId);
  schedule(run, token, 'enter');
  return token;
}

export function addItem(run: Run, loop: Activation): Activation {
  const index = present(loop.items, 'item counts').started++;
  const item = { ...newActivation(itemKey(loop.key, index), loop.elementId, 'item'), index };
  writePart(run, item, item.key, item);
  schedule(run, item, 'enter');
  return register(run, item);
}

export const parentOf = (run: Run, activation: Activation): Activation =>
  present(run.live.get(ownerKey(activation.key)), `scope around ${activation.key}`);

/** An activation and those around it, innermost first. */
export function lineage(run: Run, activation: Activation): Activation[] {
  const line = [activation];
  for (let at = activation; at.role !== 'process'; line.push(at)) at = parentOf(run, at);
  return line;
}

/** The ids of the sub-processes that an element lies in, outermost first. */
export function subProcessesAround(run: Run, elementId: string): string[] {
  const { parent } = nodeById(run, elementId);
  return parent === null ? [] : [...subProcessesAround(run, parent), parent];
}

/** How many like it the loops around an activation make, those of its callers included. */
export const repeatsOf = (run: Run, activation: Activation): number =>
  lineage(run, activation).reduce(
    (repeats, { items }) => repeats * (items?.total || 1),
    run.checkpoint.repeats ?? 1,
  );

/** The items of a cancelled loop stay in memory, so the whole path is checked. */
export function isAlive(run: Run, key: string): boolean {
  const activation = run.live.get(key);
  return !!activation && !activation.ended && (key === '' || isAlive(run, ownerKey(key)));
}

/** Whether it is alive, or part of some remains. */
export const isKept = (run: Run, key: string): boolean =>
  run.live.has(key) && (key === '' || isKept(run, ownerKey(key)));

/** Makes a stored item part of the run, unless it is already, or has ended in this step. */
function openItem(run: Run, key: string, stored: unknown): void {
  if (!stored || run.openedItems.has(key) || run.fresh.has(key)) return;
  const item = structuredClone(stored as Activation);
  run.openedItems.add(key);
  bringToLife(run, item);
  writePart(run, item, key, item);
}

export function itemsOf(run: Run, loop: Activation): Activation[] {
  const read = partsUnder(run, loop, itemPrefix(loop.key));
  return range(loop.items?.started ?? 0).flatMap((index) => {
    const key = itemKey(loop.key, index);
    openItem(run, key, read(key));
    return heldItem(run, key) ?? [];
  });
}

/** An item that has become remains is its farewell's, and no longer its loop's. */
function heldItem(run: Run, key: string): Activation | undefined {
  const item = run.live.get(key);
  return item?.ended ? undefined : item;
}

/** Whether `itemsOf` could load more than a page: it brings the items of inner loops too. */
export const hasManyItems = (run: Run, { items, elementId }: Activation): boolean =>
  !!items &&
  (items.started - items.completed > PAGE_SIZE ||
    Object.values(run.definition.nodes).some(
      (node) => 'loop' in node && node.loop && isInside(run, node, elementId),
    ));

/** No item before this one is under way. */
export function firstOpenItem(run: Run, body: Activation): number {
  const loop = loopOf(run, body);
  return loop.kind === 'multiInstance' && !loop.sequential ? 0 : (body.items?.completed ?? 0);
}

/** Each lack makes a step start over, so it asks for this many items at once. */
const ITEMS_AHEAD = 5 * PAGE_SIZE;

/** One of a loop's items, for going through them in order. Undefined if it has ended. */
export function itemAt(run: Run, loop: Activation, index: number): Activation | undefined {
  const key = itemKey(loop.key, index);
  if (run.fresh.has(key)) return heldItem(run, key);
  if (!run.loaded.parts.has(key)) {
    const ahead = range(index, Math.min(index + ITEMS_AHEAD, loop.items?.started ?? 0));
    requireParts(
      run,
      ahead.map((at) => itemKey(loop.key, at)),
    );
  }
  openItem(run, key, readPart(run, key));
  return heldItem(run, key);
}

export interface Waiting {
  owner: Activation;
  wait: Wait;
}

/** Brings the stored items around these keys into the run. */
export function openItemsAround(run: Run, keys: string[]): void {
  const items = keys.flatMap(itemKeysIn).filter((item) => !run.fresh.has(item));
  requireParts(run, items);
  for (const item of items) openItem(run, item, readPart(run, item));
}

export function findWait(run: Run, key: string): Waiting | null {
  openItemsAround(run, [key]);
  const owner = run.live.get(ownerKey(key));
  const wait = owner?.waits.find((candidate) => candidate.key === key);
  return owner && wait && isAlive(run, owner.key) ? { owner, wait } : null;
}

/** Ends an activation with all that is inside it, and lets its scope see what follows. */
export function remove(run: Run, activation: Activation): void {
  discard(run, activation);
  detach(run, activation);
}

export function detach(run: Run, activation: Activation): void {
  const parent = parentOf(run, activation);
  if (activation.role === 'item') removePart(run, activation.key);
  else parent.children.splice(parent.children.indexOf(activation), 1);
  schedule(run, parent, 'settle');
}

/** Forgets the remains in an activation, whose waits are closed already, with all their parts. */
export function dropRemains(run: Run, holder: Activation): void {
  const { remains } = holder;
  if (!remains) return;
  const dropInside = (outer: Activation): void => {
    dropRemains(run, outer);
    outer.children.forEach(dropInside);
  };
  dropInside(remains);
  run.effects.parts.removedPrefixes.push(remains.key);
  run.live.delete(remains.key);
  delete holder.remains;
}

/** Ends all that runs inside an activation, and all that it waits for. */
export function clear(run: Run, activation: Activation): void {
  for (const child of activation.children.splice(0)) discard(run, child);
  closeWaits(run, activation);
  if (activation.items) discardItems(run, activation);
}

function discard(run: Run, activation: Activation): void {
  clear(run, activation);
  dropRemains(run, activation);
  for (const key of Object.values(activation.large ?? {})) removePart(run, key);
  if (activation.role === 'loop' && !run.fresh.has(activation.key)) {
    run.effects.parts.removedPrefixes.push(activation.key);
  }
  run.live.delete(activation.key);
}

/** One prefix closes the waits of any number of items, without loading one. */
function discardItems(run: Run, loop: Activation): void {
  const { started, completed } = present(loop.items, 'item counts');
  if (started > completed) {
    if (!run.fresh.has(loop.key)) {
      run.effects.closedPrefixes.push(itemPrefix(loop.key));
      run.effects.parts.removedPrefixes.push(itemPrefix(loop.key));
    }
    for (const index of range(started)) run.live.delete(itemKey(loop.key, index));
  }
  delete loop.items;
}
