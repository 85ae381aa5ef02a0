import { mustBePerson, mustBeWorkable, notEligible, notHolder } from '../checks';
import type { Attempt } from '../command';
import { change, type Decision } from '../decision';
import { fact } from '../fact';
import { heldBy } from '../holding';
import { holds, mayOpen } from '../permissions';

/** Rule O3. */
export function release({ task, command, actor, stamp }: Attempt<'release'>): Decision {
  return (
    mustBePerson(actor) ??
    (holds(task, actor) || mayOpen(task, actor) ? null : notEligible(task, actor)) ??
    mustBeWorkable(task, command.version) ??
    (holds(task, actor) ? null : notHolder(task)) ??
    change(task, heldBy(task, null, stamp), fact('released', stamp))
  );
}
