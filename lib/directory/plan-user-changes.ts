import { isEqual, xor } from 'es-toolkit';
import { SYSTEM_ID } from '@/engine/actor';
import { splitIds } from '@/engine/ids';
import { invalidField } from '@/lib/http/problem';
import { hasAdmin } from './has-admin';
import { findUsers } from './read-user';
import type { User, UserFields } from './schemas';

/** What is left out stays. */
export type UserChange = Omit<UserFields, 'password' | 'singleSignOn'> & { id: string };

export interface PlannedChange {
  before: User | null;
  after: User;
}

const isActiveAdmin = (user: User | null): boolean =>
  user?.kind === 'person' && user.active && user.access === 'admin';

function newUser({ id, kind = 'person' }: UserChange): User {
  const profile = { timeZone: null, locale: null, hasPassword: false, singleSignOn: false };
  return {
    id,
    kind,
    name: id,
    email: null,
    access: 'worker',
    groups: [],
    active: true,
    ...profile,
  };
}

function apply(user: User, change: UserChange): User {
  if (user.id === SYSTEM_ID) {
    throw invalidField('id', `"${SYSTEM_ID}" is Baton's own service. Choose another id.`);
  }
  if (change.kind && change.kind !== user.kind) {
    throw invalidField('id', `"${user.id}" is a ${user.kind}. Choose another id.`);
  }
  const {
    name = user.name,
    email = user.email,
    access = user.access,
    active = user.active,
  } = change;
  const groups = change.groups ? splitIds(change.groups) : user.groups;
  const regrouped = xor(groups, user.groups).length > 0;
  return { ...user, name, email, access, active, groups: regrouped ? groups : user.groups };
}

/** Rule I5. */
async function keepAnAdmin(plan: PlannedChange[]): Promise<void> {
  const leaving = plan.filter(({ before }) => isActiveAdmin(before)).map(({ after }) => after);
  const [first] = leaving;
  if (!first || plan.some(({ after }) => isActiveAdmin(after))) return;
  if (await hasAdmin(leaving.map(({ id }) => id))) return;
  throw invalidField(
    first.active ? 'access' : 'active',
    `Without "${first.id}" there would be no active admin. Make somebody else an admin first.`,
  );
}

/** Works out and checks what these changes would do, and writes nothing. */
export async function planUserChanges(changes: UserChange[]): Promise<PlannedChange[]> {
  const users = await findUsers(changes.map(({ id }) => id));
  const byId = new Map(users.map((user) => [user.id, user]));
  const plan = changes.map((change) => {
    const before = byId.get(change.id) ?? null;
    return { before, after: apply(before ?? newUser(change), change) };
  });
  await keepAnAdmin(plan);
  return plan;
}

export function changesAnything({ before, after }: PlannedChange): boolean {
  return !isEqual(before, after);
}
