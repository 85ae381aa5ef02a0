import { beforeEach, expect, test } from 'vitest';
import { db } from '@/lib/platform/db/client';
import { MAX_VIEWS } from '@/lib/tasks/store/saved-views';
import { listAll, ok, refused, type Client } from '@/lib/testing/api';
import { person, team } from '@/lib/testing/people';

beforeEach(async () => void (await db().savedView.deleteMany()));

const filters = { view: 'offered', q: '50% & more' };
const save = (who: Client, name: string, more = {}) =>
  who.post('/views', { name, filters, ...more });
const names = async (who: Client) => (await listAll(who, '/views?limit=1')).map(({ name }) => name);

test('a view is personal, or shared with a group or with everybody', async () => {
  const { group, ann, bob, outsider, manager } = await team();
  expect(await ok(save(ann, 'own'))).toMatchObject({ filters, shared: false, editable: true });
  await ok(save(ann, 'team', { shared: true, group }));
  await ok(save(manager, 'all', { shared: true }));
  expect(await Promise.all([ann, bob, outsider, manager].map(names))).toEqual([
    ['own', 'team', 'all'],
    ['team', 'all'],
    ['all'],
    ['all'],
  ]);
});

test('a worker shares only with their own groups', async () => {
  const { group, outsider } = await team();
  await refused(save(outsider, 'x', { shared: true }), 'forbidden');
  await refused(save(outsider, 'x', { shared: true, group }), 'forbidden');
  await refused(save(outsider, 'x', { group }), 'invalid_request');
});

test('its owner changes a view, and a manager a shared one', async () => {
  const { group, ann, bob, manager } = await team();
  const own = `/views/${(await ok(save(ann, 'own'))).id}`;
  const shared = `/views/${(await ok(save(ann, 'team', { shared: true, group }))).id}`;
  await refused(manager.delete(own), 'not_found');
  await refused(bob.delete(shared), 'not_found');
  await refused(bob.put(shared, { name: 'taken', filters }), 'not_found');
  await ok(ann.put(own, { name: 'renamed', filters }));
  await ok(manager.delete(shared));
  expect(await names(ann)).toEqual(['renamed']);
});

test('the number of views is limited', async () => {
  const ann = await person();
  for (let count = 0; count < MAX_VIEWS; count++) await ok(save(ann, 'x'));
  await refused(save(ann, 'x'), 'conflict');
});
