import type { Reach } from '../../model/definition';
import { lineage, parentOf, remove } from '../core/activations';
import { proceed } from '../lifecycle';
import { present, type Run } from '../core/run';
import type { Activation } from '../core/state';
import { loopOf } from './loop';

export function terminate(run: Run, token: Activation, reach: Reach): void {
  const isMultiInstance = (around: Activation): boolean =>
    around.role === 'loop' && loopOf(run, around).kind === 'multiInstance';
  const body = reach === 'loop' && lineage(run, token).find(isMultiInstance);
  if (body) {
    present(body.items, 'item counts').enough = true;
    return proceed(run, body, 'settle');
  }
  const scope = reach === 'instance' ? run.checkpoint.process : parentOf(run, token);
  for (const other of scope.children.filter((child) => child !== token)) remove(run, other);
}
