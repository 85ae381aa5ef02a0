import { ownValue } from '../../base/json';
import { maskName } from '../../model/mask-name';
import { findWait, lineage, subProcessesAround } from '../core/activations';
import type { TokenMove } from '../core/commands';
import { nodeOf, type Run } from '../core/run';
import type { SentBack } from '../core/state';
import { obstaclesToMove } from './move-token';

export interface EarlierStep {
  elementId: string;
  name: string;
  /** The keys of its tasks start with this, which leaves out those of other items of a loop. */
  keyPrefix: string;
}

/** Rule C7. */
export const sendingBack = (key: string, to: string, task?: SentBack): TokenMove => ({
  type: 'move',
  from: { key },
  to,
  withSiblings: true,
  task,
});

/** Why a task was sent back, if it was, and the steps to which it can go back itself. */
export function viewSendBack(run: Run, key: string): { sentBack?: SentBack; steps: EarlierStep[] } {
  const owner = findWait(run, key)?.owner;
  const node = owner && nodeOf(run, owner);
  if (!owner || node?.kind !== 'userTask') return { steps: [] };
  const steps = (node.sendBackTo ?? []).flatMap((elementId) => {
    const target = ownValue(run.definition.nodes, elementId);
    if (!target || obstaclesToMove(run, sendingBack(key, elementId)).length > 0) return [];
    const around = subProcessesAround(run, elementId);
    const item = lineage(run, owner).find(
      (outer) => outer.role === 'item' && around.includes(outer.elementId),
    );
    return { elementId, name: maskName(target.name ?? elementId), keyPrefix: item?.key ?? '' };
  });
  return { sentBack: owner.sentBack, steps };
}
