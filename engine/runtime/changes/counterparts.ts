// What in the version that an instance goes to stands for what in the version that it leaves.
import { ownValue } from '../../base/json';
import { triggersOf, type Definition, type FlowNode, type Listener } from '../../model/definition';
import type { Migration } from '../core/commands';
import { rankOf } from '../core/listeners';
import { flowById } from '../core/run';
import type { Activation } from '../core/state';
import { incomingFlowsReachedFrom } from '../elements/inclusive-gateway';

export type Versions = Pick<Migration, 'to' | 'mapping'> & { from: Definition };

export const targetId = ({ mapping }: Versions, id: string): string => ownValue(mapping, id) ?? id;

export const targetOf = (versions: Versions, id: string): FlowNode | undefined =>
  ownValue(versions.to.nodes, targetId(versions, id));

/** Elements with the same text here wait in the same way, so one can take over from the other. */
export function kindOf(node: FlowNode): string {
  if (node.kind === 'subProcess') return node.triggeredByEvent ? 'eventSubProcess' : node.kind;
  if (node.kind === 'exclusiveGateway') return node.pickedByPerson ? 'choice' : node.kind;
  if ('thrown' in node) return `${node.kind} ${node.thrown.kind}`;
  const awaited = node.kind === 'catchEvent' ? node.triggers.map(({ kind }) => kind) : [];
  return [node.kind, ...new Set(awaited.sort())].join(' ');
}

/** An event whose trigger could not be read may become any event of its place. */
export const isOfSameKind = (source: FlowNode, target: FlowNode): boolean =>
  triggersOf(source).some(({ kind }) => kind === 'defective')
    ? source.kind === target.kind
    : kindOf(source) === kindOf(target);

export function repetitionOf(node: FlowNode): 'none' | 'standard' | 'sequential' | 'parallel' {
  const loop = 'loop' in node && node.loop;
  if (!loop) return 'none';
  if (loop.kind === 'standard') return 'standard';
  return loop.sequential ? 'sequential' : 'parallel';
}

/**
 * The flow into the target of a flow's end. Modellers give flows new ids freely, and a step that is
 * put in before a join ends its branch with another flow, so the branch counts for more than the id.
 */
export function targetFlow(versions: Versions, flowId: string): string | undefined {
  const { from, to, mapping } = versions;
  const flow = flowById({ definition: from }, flowId);
  const end = targetOf(versions, flow.target);
  if (!end) return undefined;
  const only = (ids: string[]): string | undefined => (ids.length === 1 ? ids[0] : undefined);
  const named = ownValue(mapping, flowId);
  if (named) return end.incoming.find((id) => id === named);

  const byBranch = (oldId: string): string | undefined => {
    const source = targetOf(versions, flowById({ definition: from }, oldId).source);
    const direct = end.incoming.filter((id) => to.flows[id]?.source === source?.id);
    return (
      only(direct) ??
      end.incoming.find((id) => id === oldId) ??
      (source && only(incomingFlowsReachedFrom({ definition: to }, source.id, end)))
    );
  };
  const others = from.nodes[flow.target]?.incoming.filter((id) => id !== flowId) ?? [];
  const taken = others.map(byBranch);
  const found = byBranch(flowId);
  if (found) return taken.includes(found) && found !== flowId ? undefined : found;
  return taken.includes(undefined)
    ? undefined
    : only(end.incoming.filter((id) => !taken.includes(id)));
}

/** The listeners that an activation hears, in each version. */
export function listenersIn(
  versions: Versions,
  { role, elementId, takenBy }: Activation,
): [before: Listener[], after: Listener[]] {
  const { from, to } = versions;
  const [source, target] = takenBy
    ? [from.flows[takenBy], ownValue(to.flows, targetFlow(versions, takenBy) ?? '')]
    : role === 'process'
      ? [from.root, to.root]
      : [from.nodes[elementId], targetOf(versions, elementId)];
  return [source?.listeners ?? [], target?.listeners ?? []];
}

/** The listener at the same place among those of its event, or else the last one before that place. */
export function targetListener(
  [before, after]: ReturnType<typeof listenersIn>,
  at: number,
): { at: number; isSame: boolean } {
  const event = before[at]?.event;
  if (!event) return { at: -1, isSame: false };
  const nth = at - before.findIndex((one) => one.event === event);
  const earlier = after.filter((one) => rankOf(one.event) < rankOf(event)).length;
  const count = after.filter((one) => one.event === event).length;
  return { at: earlier + Math.min(nth, count - 1), isSame: nth < count };
}
