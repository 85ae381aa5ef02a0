import { isEqual, pick } from 'es-toolkit';
import { ownValue } from '../../base/json';
import type { Definition, FlowNode } from '../../model/definition';
import { isOfSameKind, repetitionOf, targetId, type Versions } from './counterparts';

/** What a waiting task or job keeps although the new version says otherwise. */
export type Kept = 'assignment' | 'form' | 'jobType';

/** Whether a token at one element could be taken over by the other, as far as they alone tell. */
export const canTakeOver = (source: FlowNode, target: FlowNode): boolean =>
  !!source.defect ||
  (isOfSameKind(source, target) && repetitionOf(source) === repetitionOf(target));

export function keptDespite({ from, to }: Versions, source: FlowNode, target: FlowNode): Kept[] {
  if (source.kind === 'job' && target.kind === 'job')
    return isEqual(source.job.type, target.job.type) ? [] : ['jobType'];
  if (source.kind !== 'userTask' || target.kind !== 'userTask') return [];
  const [before, after] = (
    [
      [from, source],
      [to, target],
    ] as const
  ).map(([{ formLinks }, task]) => ({
    assignment: [
      pick(task, ['slots', 'fallback', 'queue', 'assigneeHoldsFirst']),
      task.listeners?.filter(({ event }) => event === 'create' || event === 'assign'),
    ],
    form: [task.outputRules.form, ownValue(formLinks ?? {}, task.id)],
  }));
  return (['assignment', 'form'] as const).filter(
    (what) => !isEqual(before?.[what], after?.[what]),
  );
}

/** What follows from the elements around a node, and so is no change to it. */
const DERIVED = [
  'incoming',
  'outgoing',
  'boundaryEvents',
  'scope',
  'suggestedForm',
  'protectedNames',
];

/** The elements of both versions whose own settings differ. */
export function reconfiguredIn(from: Definition, to: Definition): string[] {
  const own = (node?: FlowNode): string =>
    JSON.stringify(node, (key, value) => (DERIVED.includes(key) ? undefined : value));
  return Object.keys(from.nodes).filter(
    (id) => Object.hasOwn(to.nodes, id) && own(from.nodes[id]) !== own(to.nodes[id]),
  );
}

const neighboursOf = ({ flows }: Definition, node: FlowNode): string[] => [
  ...node.incoming.map((id) => `<${flows[id]?.source}`),
  ...node.outgoing.map((id) => `>${flows[id]?.target}`),
  ...(node.kind === 'boundaryEvent' ? [`@${node.attachedTo}`] : []),
];

/**
 * Pairs the elements that the new version lacks with those that it adds: by name, else by what they
 * are connected to. An element with two equally good partners gets none.
 */
export function proposeMapping(from: Definition, to: Definition): Record<string, string> {
  const lackedBy = ({ nodes }: Definition, other: Definition): Set<FlowNode> =>
    new Set(Object.values(other.nodes).filter(({ id }) => !Object.hasOwn(nodes, id)));
  const [removed, added] = [lackedBy(to, from), lackedBy(from, to)];
  const versions: Versions = { from, to, mapping: Object.create(null) };

  function likeness(source: FlowNode, target: FlowNode): number {
    const isInPlace = target.parent === (source.parent && targetId(versions, source.parent));
    if (!isInPlace || !canTakeOver(source, target)) return 0;
    const theirs = neighboursOf(to, target);
    const shared = neighboursOf(from, source).filter((one) =>
      theirs.includes(one.charAt(0) + targetId(versions, one.slice(1))),
    );
    return (source.name && source.name === target.name ? 100 : 0) + shared.length;
  }

  function soleBest(among: Set<FlowNode>, score: (node: FlowNode) => number): FlowNode | undefined {
    const [first, second] = [...among]
      .map((node) => ({ node, points: score(node) }))
      .filter(({ points }) => points > 0)
      .sort((a, b) => b.points - a.points);
    return first?.points === second?.points ? undefined : first?.node;
  }

  // Each pair tells its neighbours where they belong, so it goes round until nothing more is found.
  for (let left = Infinity; removed.size < left;) {
    left = removed.size;
    for (const source of removed) {
      const target = soleBest(added, (one) => likeness(source, one));
      if (!target || soleBest(removed, (one) => likeness(one, target)) !== source) continue;
      versions.mapping[source.id] = target.id;
      removed.delete(source);
      added.delete(target);
    }
  }
  return { ...versions.mapping };
}
