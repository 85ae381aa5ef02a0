import { hasAccess, type Actor } from '@/engine/actor';
import { isActivePerson, unknownUser } from '@/engine/tasks/checks';
import { recordAudit } from '@/lib/audit/record-audit';
import { clock } from '@/lib/clock';
import { db } from '@/lib/db/client';
import { findActor } from '@/lib/directory/actor';
import { changeDirectory } from '@/lib/directory/change-directory';
import { invalidField, Problem } from '@/lib/http/problem';
import { applyCover } from './apply-cover';
import { findAbsence } from './read-absences';
import type { Absence, AbsenceBody } from './schemas';

async function checkPeople(userId: string, substitute: string | null): Promise<void> {
  if (substitute === userId)
    throw invalidField('substitute', 'Nobody can stand in for themselves.');
  for (const id of substitute === null ? [userId] : [userId, substitute]) {
    if (!isActivePerson(await findActor(id)))
      throw new Problem('unknown_user', unknownUser(id).detail);
  }
}

export async function createAbsence(
  actor: Actor,
  { userId = actor.id, ...dates }: AbsenceBody,
): Promise<Absence> {
  const { substitute, startsAt, endsAt } = dates;
  const isManager = hasAccess(actor, 'manager');
  if (userId !== actor.id && !isManager)
    throw new Problem('forbidden', "Only a manager can set somebody else's absence.");
  if (endsAt <= clock.iso()) throw invalidField('endsAt', 'This absence is already over.');
  await checkPeople(userId, substitute);

  const { id } = await changeDirectory(async () => {
    const overlapping = { userId, startsAt: { lt: endsAt }, endsAt: { gt: startsAt } };
    if (await db().absence.count({ where: overlapping })) {
      throw new Problem('conflict', 'These dates overlap another absence. Remove that one first.');
    }
    await recordAudit(actor, 'absence.set', `user:${userId}`, dates);
    return db().absence.create({
      data: { userId, ...dates, setBy: actor.id, approvedBy: isManager ? actor.id : null },
    });
  });
  await applyCover();
  return findAbsence(String(id));
}
