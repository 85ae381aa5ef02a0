import { issueToken } from '@/lib/people/sign-in/tokens';
import { clock } from '@/lib/platform/basics/clock';
import { db } from '@/lib/platform/db/client';
import { client, ok, type Client } from './api';

let count = 0;

/** An id that this test file has not used. */
export const unique = (prefix: string) => `${prefix}${++count}`;

interface Fields {
  id?: string;
  name?: string;
  email?: string;
  access?: Access;
  groups?: string[];
  kind?: 'person' | 'service';
}

export async function person({ id = unique('user'), ...fields }: Fields = {}) {
  await db().user.create({ data: { id, name: id, createdAt: clock.now(), ...fields } });
  return client(id, (await issueToken(id, 'test')).token);
}

/** An admin, unless the fields say otherwise. */
export const service = (fields: Fields = {}) =>
  person({ id: unique('service'), access: 'admin', ...fields, kind: 'service' });

/** Two members of a new group, an outsider, a manager and an admin service. */
export async function team() {
  const group = unique('group');
  return {
    group,
    ann: await person({ id: unique('ann'), groups: [group] }),
    bob: await person({ id: unique('bob'), groups: [group] }),
    outsider: await person({ id: unique('outsider') }),
    manager: await person({ id: unique('manager'), access: 'manager' }),
    system: await service(),
  };
}

export async function newQueue(manager: Client, fields: object): Promise<string> {
  return (await ok(manager.put(`/queues/${unique('queue')}`, fields))).id;
}

/** A worker who leads a new team. */
export async function leadOf(admin: Client, work: object) {
  const lead = await person({ id: unique('lead') });
  await ok(admin.put(`/teams/${unique('team')}`, { leads: { users: [lead.id] }, ...work }));
  return lead;
}

/** A new admin service's token with these scopes. */
export async function scoped(...scopes: string[]) {
  const { id } = await service();
  return client(id, (await issueToken(id, 'scoped', { scopes })).token);
}
