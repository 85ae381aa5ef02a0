import { itemsOf } from '../core/activations';
import type { Run } from '../core/run';
import type { Activation } from '../core/state';

export const directlyInside = (run: Run, outer: Activation): Activation[] =>
  outer.items ? [...itemsOf(run, outer), ...outer.children] : outer.children;

/** The process and all that runs in it, outer ones first. `enters` may pass over what is inside one. */
export function allActivations(
  run: Run,
  enters: (outer: Activation) => boolean = () => true,
): Activation[] {
  const all = [run.checkpoint.process];
  for (const outer of all) {
    if (enters(outer)) for (const inner of directlyInside(run, outer)) all.push(inner);
  }
  return all;
}
