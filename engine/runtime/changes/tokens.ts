import { itemsOf } from '../core/activations';
import type { Run } from '../core/run';
import type { Activation } from '../core/state';

export const directlyInside = (run: Run, outer: Activation): Activation[] =>
  outer.items ? [...itemsOf(run, outer), ...outer.children] : outer.children;

/** The process and all that runs in it, outer ones first. `enters` may pass over what is inside one. */
export function allActivations(
  run: Run,
  enters: (outer: Activation) => boolean = () => true,
  outermost = run.checkpoint.process,
): Activation[] {
  const all = [outermost];
  for (const outer of all) {
    if (enters(outer)) for (const inner of directlyInside(run, outer)) all.push(inner);
  }
  return all;
}

/** What was cut short, and has listeners yet to run. */
export const remainsIn = (run: Run, tokens: Activation[]): Activation[] =>
  tokens.flatMap(({ remains }) => {
    const own = remains ? allActivations(run, () => true, remains) : [];
    return own.length > 0 ? [...own, ...remainsIn(run, own)] : [];
  });
