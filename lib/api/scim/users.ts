import { compact, isEqual, omit } from 'es-toolkit';
import { IANAZone } from 'luxon';
import type { Actor } from '@/engine/base/actor';
import { normaliseId } from '@/engine/base/ids';
import { msg } from '@/engine/base/message';
import { NO_FACTOR } from '@/lib/people/account/second-factor';
import { findUsers } from '@/lib/people/directory/read-user';
import { saveUsers } from '@/lib/people/directory/save-users';
import { markNewAddress } from '@/lib/people/store/provisioned';
import { recordAudit } from '@/lib/platform/audit/record-audit';
import { db } from '@/lib/platform/db/client';
import { firstSpoken } from '@/lib/platform/language/catalogues';
import { Problem } from '@/lib/platform/requests/problem';
import { advanceOffboarding } from '@/lib/tasks/offboarding/advance-offboarding';
import { releaseLeaver, stopOffboarding } from '@/lib/tasks/offboarding/start-offboarding';
import { urlOf } from './answers';
import type { Resource } from './resource-endpoints';
import {
  claimReports,
  findAddressHolders,
  findBy,
  findDeleted,
  findManager,
  freeId,
  isReserved,
  USERS,
  type UserRow,
} from './store/resources';
import { editsOfAttribute, type Edit } from './syntax/edits';
import { addressOf, applyEdits, idOf, type Profile } from './syntax/profile';
import { Refusal } from './syntax/refusal';

/** What the provider said, corrected by whatever has changed in Baton since. */
function profileOf({ id, name, email, active, manager, profile }: UserRow): Profile {
  const own = email ? [{ value: email, type: 'work', primary: true }] : undefined;
  return {
    ...profile,
    userName: profile?.userName ?? id,
    displayName: !profile || profile.displayName ? name : undefined,
    emails: profile && addressOf(profile) === email ? profile.emails : own,
    active,
    manager: manager ?? undefined,
  };
}

/** Undefined leaves the name as it is. */
function nameOf(before: Partial<Profile>, { displayName, name }: Profile): string | undefined {
  if (displayName) return displayName;
  if (!name || (!before.displayName && isEqual(name, before.name))) return undefined;
  const whole = compact([name.givenName, name.familyName]).join(' ') || undefined;
  const isStale = name.formatted === before.name?.formatted;
  return (isStale ? (whole ?? name.formatted) : (name.formatted ?? whole))
    ?.slice(0, 500)
    .toWellFormed();
}

/** Providers name a manager in several ways. One who has no account yet is kept as named. */
async function managerOf(
  id: string,
  named: string | undefined,
  isNew: boolean,
): Promise<string | undefined> {
  if (!named) return undefined;
  // Whoever comes by a deleted manager's user name doesn't inherit their reports.
  const isSettled = !isNew && (await findUsers([named])).length > 0;
  const manager = isSettled ? named : ((await findManager(named)) ?? named);
  return manager === id ? undefined : manager;
}

/** Providers send people in any order, and may never send these again. */
async function adoptReports(actor: Actor, id: string, profile: Profile): Promise<void> {
  const names = compact([profile.userName, addressOf(profile), profile.externalId]);
  const reports = await claimReports(id, names.map(normaliseId));
  if (reports.length > 0)
    await saveUsers(
      actor,
      reports.map((report) => ({ ...report, manager: id })),
    );
}

/** Somebody who was deleted gives it up. */
async function claimAddress(
  actor: Actor,
  id: string,
  row: UserRow | undefined,
  address: string | null,
): Promise<void> {
  if (address?.toLowerCase() === row?.email?.toLowerCase()) return;
  if (row?.access === 'admin') {
    throw new Problem(
      'forbidden',
      msg('"{id}" is an admin, so only an admin can change their address, under People.', { id }),
    );
  }
  const holders = address ? await findAddressHolders(address, id) : [];
  const owner = holders.find(({ isDeleted }) => !isDeleted);
  if (owner) {
    throw new Refusal(
      'uniqueness',
      msg('{address} is the address of "{id}". Match them with that account, or change it.', {
        address,
        id: owner.id,
      }),
    );
  }
  if (holders.length > 0)
    await saveUsers(
      actor,
      holders.map((holder) => ({ id: holder.id, email: null })),
    );
}

async function refuseTakenName(userName: string, id?: string): Promise<void> {
  const holder = await findBy(USERS, 'userName', userName);
  if (holder ? holder.id !== id : await isReserved(userName))
    throw new Refusal('uniqueness', msg('The userName "{userName}" is taken.', { userName }));
}

/** Their tokens go too, so that coming back revives none. */
async function letGo(actor: Actor, { id, active }: UserRow): Promise<void> {
  await db().token.deleteMany({ where: { userId: id } });
  await releaseLeaver(actor, id, active);
}

const isSomebodyElse = (former: Profile | null, { externalId }: Profile): boolean =>
  Boolean(former?.externalId && externalId && former.externalId !== externalId);

/** What `before` has and `after` lacks is cleared. What neither has is managed in Baton. */
async function save(
  actor: Actor,
  id: string,
  row: UserRow | undefined,
  before: Partial<Profile>,
  after: Profile,
): Promise<void> {
  const active = after.active ?? row?.active ?? true;
  const isBack = active && row?.active === false;
  const isAdmin = row?.access === 'admin';
  const isChanged = (field: keyof Profile): boolean => after[field] !== before[field];

  const email = addressOf(after) ?? (addressOf(before) && !isAdmin ? null : undefined);
  if (email !== undefined) await claimAddress(actor, id, row, email);

  const setsManager = isChanged('manager') || row?.profile?.manager;
  const manager = setsManager
    ? await managerOf(id, after.manager, isChanged('manager'))
    : after.manager;
  await saveUsers(actor, [
    {
      id,
      name: nameOf(before, after) ?? (row ? undefined : after.userName),
      email,
      active,
      manager: manager ?? (before.manager ? null : undefined),
      access: isBack && isAdmin ? 'worker' : undefined,
    },
  ]);
  if (row) await markNewAddress(id, row.email);

  const { preferredLanguage = '', timezone = '' } = after;
  await db().user.update({
    where: { id },
    data: {
      scimName: idOf(after),
      scimProfile: {
        ...omit(after, ['active']),
        // An address that an admin gave doesn't become the provider's by being left alone.
        emails: isEqual(after.emails, before.emails) ? row?.profile?.emails : after.emails,
        manager: setsManager ? manager : undefined,
      },
      scimDeleted: false,
      // Only when they change, so that a person's own choice outlasts the next cycle.
      ...(isChanged('preferredLanguage') && {
        language: firstSpoken(preferredLanguage.replaceAll('_', '-').split(/[,; ]+/)) ?? null,
      }),
      ...(isChanged('timezone') && { timeZone: IANAZone.isValidZone(timezone) ? timezone : null }),
    },
  });
  await adoptReports(actor, id, after);
  if (row && !active) await letGo(actor, row);
  if (isBack) await stopOffboarding(id);
}

async function update(
  actor: Actor,
  row: UserRow,
  before: Partial<Profile>,
  after: Profile,
): Promise<void> {
  const known = profileOf(row);
  const isRenamed = idOf(after) !== normaliseId(known.userName);
  if (isRenamed) await refuseTakenName(idOf(after), row.id);
  // Okta deletes nobody, so it matches a newcomer with the leaver whose user name they have.
  if (!row.active && after.active && isSomebodyElse(row.profile, after)) {
    throw new Refusal(
      'uniqueness',
      msg(
        '"{id}" left under another externalId. If this is the same person, reactivate them under People. If not, use another userName.',
        { id: row.id },
      ),
    );
  }
  await save(actor, row.id, row, before, after);
  // These decide whose first sign-in finds the account.
  if (isRenamed || after.externalId !== known.externalId)
    await recordAudit(actor, 'user.matched', `user:${row.id}`);
}

/** No fault in the rest of a request keeps a leaver in. They are then only deactivated. */
async function salvage(actor: Actor, row: UserRow, body: unknown): Promise<boolean> {
  const edits = editsOfAttribute(USERS.type, body, 'active');
  if (applyEdits({ userName: row.id }, edits).active !== false) return false;
  await saveUsers(actor, [{ id: row.id, active: false }]);
  await letGo(actor, row);
  return true;
}

async function create(actor: Actor, edits: Edit[]): Promise<string> {
  const after = applyEdits({ active: true }, edits);
  const userName = idOf(after);
  await refuseTakenName(userName);
  const former = (await findDeleted(userName)).find(
    ({ profile }) => !isSomebodyElse(profile, after),
  );
  const id = former?.id ?? (await freeId(USERS, userName));
  await save(actor, id, former, former ? profileOf(former) : {}, after);
  return id;
}

/** The account stays for the history's sake, without its rights and its password. */
async function remove(actor: Actor, row: UserRow): Promise<void> {
  const { id } = row;
  await saveUsers(actor, [{ id, active: false, access: 'worker', groups: [] }]);
  await db().user.update({
    where: { id },
    data: {
      scimName: normaliseId(profileOf(row).userName),
      scimDeleted: true,
      passwordHash: null,
      ...NO_FACTOR,
    },
  });
  await letGo(actor, row);
  await recordAudit(actor, 'user.deprovisioned', `user:${id}`);
}

export const users: Resource<UserRow> = {
  table: USERS,
  describe: (row) => ({
    id: row.id,
    created: row.created,
    ...profileOf(row),
    // Okta sends back what it has read, and a name made of the parts would then outrank them.
    displayName: row.profile?.name && !row.profile.displayName ? undefined : row.name,
    manager: row.manager && { value: row.manager },
    groups: (row.related ?? []).map((group) => ({ ...group, $ref: urlOf('Groups', group.value) })),
  }),
  create,
  replace: (actor, row, edits) => update(actor, row, row.profile ?? {}, applyEdits({}, edits)),
  patch: (actor, row, edits) =>
    update(actor, row, profileOf(row), applyEdits(profileOf(row), edits)),
  salvage,
  remove,
  follow: advanceOffboarding,
};
