import { maxBy, minBy } from 'es-toolkit';
import type { Definition, Flow, FlowNode } from '../../model/definition';
import { isJoin } from '../core/flows';
import { flowById, nodeById } from '../core/run';
import type { Activation } from '../core/state';

/** Where a token of a scope is. */
export type Position = Pick<Activation, 'elementId' | 'arrivedBy'>;

/** A token whose flow still has listeners to run is on its way in. */
export const positionsIn = (definition: Definition, scope: Activation): Position[] =>
  scope.children
    .filter(({ role }) => role !== 'farewell')
    .map(({ elementId, arrivedBy, takenBy }) => ({
      elementId,
      arrivedBy: isJoin(nodeById({ definition }, elementId)) ? (arrivedBy ?? takenBy) : undefined,
    }));

/** The elements from which a token gets to a node with no flow. */
function unlinkedSources({ nodes }: Definition, node: FlowNode): string[] {
  if (node.kind === 'boundaryEvent') return [node.attachedTo];
  if (node.kind !== 'catchEvent' || node.triggers.length > 0) return [];
  return Object.values(nodes)
    .filter((one) => 'thrown' in one && one.thrown.kind === 'link' && one.thrown.target === node.id)
    .map(({ id }) => id);
}

/** For each incoming flow of a join, how many tokens have come by it or still can. */
function supplyOf(definition: Definition, join: FlowNode, tokens: Position[]): number[] {
  const model = { definition };
  const flowsInto = (node: FlowNode): Flow[] => node.incoming.map((id) => flowById(model, id));
  // A join that is being worked out gives nothing, so no path runs through it.
  const merged = new Map<string, Position[]>([[join.id, []]]);

  function leaving(other: FlowNode): Position[] {
    if (!merged.has(other.id)) {
      merged.set(other.id, []);
      const pick = other.kind === 'parallelGateway' ? minBy : maxBy;
      merged.set(other.id, pick(flowsInto(other).map(comingBy), (some) => some.length) ?? []);
    }
    return merged.get(other.id) ?? [];
  }

  function comingBy(flow: Flow): Position[] {
    const found = tokens.filter(({ arrivedBy }) => arrivedBy === flow.id);
    const upstream = new Set([flow.source]);
    for (const id of upstream) {
      const node = nodeById(model, id);
      found.push(...tokens.filter((token) => token.elementId === id && !token.arrivedBy));
      if (isJoin(node)) found.push(...leaving(node));
      else {
        for (const { source } of flowsInto(node)) upstream.add(source);
        for (const source of unlinkedSources(definition, node)) upstream.add(source);
      }
    }
    return [...new Set(found)];
  }
  return flowsInto(join).map((flow) => comingBy(flow).length);
}

/** 0 if all its flows get as many tokens; 1 if a token would be left over; 2 if it would never fire. */
function imbalanceOf(definition: Definition, join: FlowNode, tokens: Position[]): number {
  const supply = supplyOf(definition, join, tokens);
  const least = Math.min(...supply);
  if (least === Math.max(...supply)) return 0;
  return least > 0 ? 1 : 2;
}

export interface Situation {
  definition: Definition;
  /** The sub-process; null for the process. */
  scopeId: string | null;
  tokens: Position[];
}

const imbalancesIn = ({ definition, scopeId, tokens }: Situation): [string, number][] =>
  Object.values(definition.nodes)
    .filter((node) => node.kind === 'parallelGateway' && node.parent === scopeId && isJoin(node))
    .map((join) => [join.id, imbalanceOf(definition, join, tokens)]);

/**
 * The parallel joins of a scope that a change leaves unable to fill. Conditions are not evaluated, so
 * a loop can make a sound model look uneven: only what the change makes worse counts.
 */
export function joinsLeftUnfilled(
  before: Situation,
  after: Situation,
  renamed: (id: string) => string = (id) => id,
): string[] {
  const uneven = imbalancesIn(after).filter(([, imbalance]) => imbalance > 0);
  if (uneven.length === 0) return [];
  const earlier = new Map(imbalancesIn(before).map(([id, imbalance]) => [renamed(id), imbalance]));
  return uneven.filter(([id, imbalance]) => imbalance > (earlier.get(id) ?? 0)).map(([id]) => id);
}

/**
 * Stands in for the branches that are not done again, at the joins that a token has passed and
 * passes again once it is moved back into one of their branches.
 */
export function standInsFor(
  definition: Definition,
  passed: ReadonlySet<string>,
  from: Position[],
  to: Position,
): Position[] {
  const { parent } = nodeById({ definition }, to.elementId);
  const behind = Object.values(definition.nodes).filter(
    (node) =>
      node.kind === 'parallelGateway' &&
      node.parent === parent &&
      isJoin(node) &&
      node.incoming.every((flow) => passed.has(flow)) &&
      imbalanceOf(definition, node, from) === 0,
  );
  const tokens = [to];
  for (;;) {
    const join = behind.find((one) => imbalanceOf(definition, one, tokens) === 2);
    if (!join) return tokens.slice(1);
    const supply = supplyOf(definition, join, tokens);
    const empty = join.incoming.filter((_, at) => supply[at] === 0);
    tokens.push(...empty.map((arrivedBy) => ({ elementId: join.id, arrivedBy })));
  }
}
