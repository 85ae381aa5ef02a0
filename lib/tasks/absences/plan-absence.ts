import { hasAccess, type Actor } from '@/engine/base/actor';
import { isActivePerson, unknownUser } from '@/engine/tasks/checks';
import { clock } from '@/lib/platform/basics/clock';
import { findActor } from '@/lib/people/store/actor';
import { invalidField, Problem } from '@/lib/platform/requests/problem';
import { findAbsence } from './read-absences';
import type { Absence, AbsenceBody } from './schemas';

export type PlannedAbsence = Pick<
  Absence,
  'userId' | 'substitute' | 'startsAt' | 'endsAt' | 'approvedBy'
>;

async function checkPeople(userId: string, substitute: string | null): Promise<void> {
  if (substitute === userId)
    throw invalidField('substitute', 'Nobody can stand in for themselves.');
  for (const id of substitute === null ? [userId] : [userId, substitute]) {
    if (!isActivePerson(await findActor(id)))
      throw new Problem('unknown_user', unknownUser(id).detail);
  }
}

/** The part of an absence that is still to come starts here. */
export const remainingFrom = ({ startsAt }: Pick<Absence, 'startsAt'>): string =>
  startsAt > clock.iso() ? startsAt : clock.iso();

/** An approval is for one substitute and certain days, so it outlasts only a shortening. */
function keptApproval(before: Absence | null, body: AbsenceBody): string | null {
  if (before?.substitute !== body.substitute) return null;
  const isWithin = remainingFrom(body) >= before.startsAt && body.endsAt <= before.endsAt;
  return isWithin && before.approvedBy !== body.substitute ? before.approvedBy : null;
}

/** Checks a new absence, or one that replaces the absence `id`, and gives it as it would be stored. */
export async function planAbsence(
  actor: Actor,
  body: AbsenceBody,
  id?: string,
): Promise<PlannedAbsence> {
  const before = id === undefined ? null : await findAbsence(id);
  const userId = before?.userId ?? body.userId ?? actor.id;
  const isManager = hasAccess(actor, 'manager');
  if (userId !== actor.id && !isManager)
    throw new Problem('forbidden', "Only a manager can set somebody else's absence.");
  if (body.userId !== undefined && body.userId !== userId)
    throw invalidField('userId', 'An absence stays with its person. Add another one instead.');
  if (body.endsAt <= clock.iso()) throw invalidField('endsAt', 'This absence is already over.');
  await checkPeople(userId, body.substitute);
  const approvedBy = keptApproval(before, body) ?? (isManager ? actor.id : null);
  return { ...body, userId, approvedBy };
}
