import { difference, pick, uniqBy } from 'es-toolkit';
import { normaliseId } from '@/engine/base/ids';
import type { JsonObject } from '@/engine/base/json';
import { msg } from '@/engine/base/message';
import {
  CREATE_GROUPS,
  FIND_ERASED,
  NOTE_SECOND_ACCOUNTS,
  UPSERT_USERS,
} from '@/lib/people/store/directory';
import { recordAudits, type AuditAction } from '@/lib/platform/audit/record-audit';
import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import { Problem } from '@/lib/platform/requests/problem';
import { changeDirectory } from '@/lib/people/store/change-directory';
import { changesAnything, planUserChanges, type UserChange } from './plan-user-changes';
import type { PlannedChange, User } from './schemas';

function describeUpdate(before: User, after: User): JsonObject {
  const detail: JsonObject = {};
  for (const field of [
    'name',
    'email',
    'emailUnverified',
    'access',
    'active',
    'manager',
  ] as const) {
    if (before[field] !== after[field]) detail[field] = { from: before[field], to: after[field] };
  }
  const attributes = Object.keys({ ...before.attributes, ...after.attributes }).filter(
    (name) => before.attributes[name] !== after.attributes[name],
  );
  if (attributes.length > 0) detail.attributes = attributes;
  const joined = difference(after.groups, before.groups);
  const left = difference(before.groups, after.groups);
  // Rule A8: the log names nobody, so it only says that these changed.
  for (const field of ['name', 'email']) if (field in detail) detail[field] = 'changed';
  return { ...detail, ...(joined.length > 0 && { joined }), ...(left.length > 0 && { left }) };
}

function toAction({ before, after }: PlannedChange): AuditAction {
  const subject = `user:${after.id}`;
  if (before) return { action: 'user.updated', subject, detail: describeUpdate(before, after) };
  return {
    action: 'user.created',
    subject,
    detail: pick(after, ['kind', 'access', 'groups']),
  };
}

/** Call it under the lock that the plan was made under. A new group is named as it was spelt. */
export async function savePlan(
  actor: { id: string },
  plan: PlannedChange[],
  groupSpellings: string[],
): Promise<void> {
  const changed = plan.filter(changesAnything);
  if (changed.length === 0) return;
  await refuseErased(changed.map(({ after }) => after.id));

  const rows = changed.map(({ after }) => ({ ...after, email_unverified: after.emailUnverified }));
  await query(UPSERT_USERS, [JSON.stringify(rows), clock.now()]);
  const groupNames = uniqBy(groupSpellings, normaliseId);
  await query(CREATE_GROUPS, [groupNames.map(normaliseId), groupNames]);
  const lost = changed.flatMap(({ before, after }) =>
    before?.emailUnverified && !after.email ? before : [],
  );
  if (lost.length > 0) {
    await query(NOTE_SECOND_ACCOUNTS, [
      lost.map(({ id }) => id),
      lost.map(({ email }) => email),
      clock.now(),
    ]);
  }
  await recordAudits(actor, changed.map(toAction));
}

/** Creates and updates users, all or none, in the same few statements however many there are. */
export function saveUsers(actor: { id: string }, changes: UserChange[]): Promise<PlannedChange[]> {
  return changeDirectory(async () => {
    const plan = await planUserChanges(changes);
    await savePlan(
      actor,
      plan,
      changes.flatMap(({ groups }) => groups ?? []),
    );
    return plan;
  });
}

/** Neither a pseudonym nor somebody half erased may come back to life. */
async function refuseErased(ids: string[]): Promise<void> {
  const [erased] = await query<{ id: string }>(FIND_ERASED, [ids]);
  if (erased) {
    throw new Problem(
      'conflict',
      msg('"{id}" is erased, or being erased, and can\'t be changed. Add a new person instead.', {
        id: erased.id,
      }),
    );
  }
}
