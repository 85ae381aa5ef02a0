import { range } from 'es-toolkit';
import { variablesReadBy } from '../../expressions/core/expression';
import type { Json } from '../../base/json';
import { partsUnder, writePart } from './parts';
import { nodeOf, present, type Run } from './run';
import type { Activation } from './state';

// Each item's output is a part, so that the list costs nothing until something reads it.

/**
 * What takes every variable in scope gets the outputs so far only in a short sequence. In a long
 * one that would be quadratic, and people who work side by side must not see each other's answers.
 */
const MAX_LISTED_OUTPUTS = 100;

const prefixOf = (body: Activation): string => `${body.key}o`;

export function keepOutput(run: Run, body: Activation, item: Activation, value: Json): void {
  writePart(run, body, `${prefixOf(body)}${item.index}`, value);
}

/** Outputs are in the order of the items; one that has not finished leaves null. */
export function outputsOf(run: Run, body: Activation): Json[] {
  const read = partsUnder(run, body, prefixOf(body));
  const { total } = present(body.items, 'item counts');
  return range(total).map((at) => (read(`${prefixOf(body)}${at}`) ?? null) as Json);
}

/** The name under which a running loop's items can read its outputs so far. */
export function liveCollectionOf(
  run: Run,
  scope: Activation,
): { name: string; isListed: boolean } | null {
  const node = scope.items ? nodeOf(run, scope) : null;
  const loop = node && 'loop' in node && node.loop;
  if (!loop || loop.kind !== 'multiInstance' || !loop.output?.isLive) return null;
  const name = loop.output.collection;
  // A loop that replaces its own input goes on seeing the input.
  if (loop.collection && variablesReadBy(loop.collection).includes(name)) return null;
  return { name, isListed: loop.sequential && (scope.items?.total ?? 0) <= MAX_LISTED_OUTPUTS };
}
