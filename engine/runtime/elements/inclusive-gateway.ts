import type { FlowNode } from '../../model/definition';
import { flowById, nodeById, type Run } from '../core/run';
import type { Activation } from '../core/state';

/**
 * BPMN 2.0, 13.4.3: the join waits for each token that can reach one of its empty incoming flows,
 * unless that token can reach a filled one too. No path may pass through the join.
 */
export function awaitsNoMore(
  run: Run,
  scope: Activation,
  join: FlowNode,
  arrived: Activation[],
): boolean {
  const filled = new Set(arrived.map((token) => token.arrivedBy));
  const elsewhere = scope.children.filter((token) => token.elementId !== join.id);
  return [...new Set(elsewhere.map((token) => token.elementId))].every((id) => {
    const reachable = incomingFlowsReachedFrom(run, id, join);
    return reachable.length === 0 || reachable.some((flow) => filled.has(flow));
  });
}

export function incomingFlowsReachedFrom(
  run: Pick<Run, 'definition'>,
  start: string,
  join: FlowNode,
): string[] {
  const reached: string[] = [];
  // A set that grows while it is read visits each element once.
  const elements = new Set([start]);
  for (const id of elements) {
    const node = nodeById(run, id);
    for (const flow of node.outgoing) {
      const { target } = flowById(run, flow);
      if (target === join.id) reached.push(flow);
      else elements.add(target);
    }
    if ('boundaryEvents' in node) node.boundaryEvents.forEach((event) => elements.add(event));
    if ('thrown' in node && node.thrown.kind === 'link') elements.add(node.thrown.target);
  }
  return reached;
}
