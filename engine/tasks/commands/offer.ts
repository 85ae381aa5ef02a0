import { mustBeWorkable, mustRoute } from '../checks';
import type { Attempt } from '../command';
import { change, UNCHANGED, type Decision } from '../decision';
import { fact } from '../fact';
import { heldBy } from '../holding';

/** Rule R4. */
export function offer({ task, command, actor, stamp }: Attempt<'offer'>): Decision {
  const { role } = command;
  const evicted = role === null ? null : task.holder;
  const holding = evicted === null ? {} : heldBy(task, null, stamp);
  return (
    mustRoute(task, actor) ??
    (role === task.role && evicted === null ? UNCHANGED : null) ??
    mustBeWorkable(task, command.version) ??
    change(task, { ...holding, role }, fact('offered', stamp, { role, from: evicted }))
  );
}
