import { expect, test } from 'vitest';
import { MANAGERS_GROUP } from '@/engine/base/actor';
import { bornInProcess } from '@/engine/tasks/testing/given';
import { findActor } from './actor';
import { ok } from '@/lib/testing/api';
import { person } from '@/lib/testing/people';
import { loadWorkforce } from './load-workforce';

test('people have the same queues in the workforce as when they call', async () => {
  const manager = await person({ access: 'manager' });
  const people = [manager, await person({ id: 'a' }), await person({ groups: ['a', 'b'] })];
  const queues = {
    named: { users: ['a'] },
    grouped: { groups: ['a', 'b'] },
    managed: { groups: [MANAGERS_GROUP] },
    open: { everyone: true },
    empty: {},
  };
  for (const [id, members] of Object.entries(queues))
    await ok(manager.put(`/queues/${id}`, members));

  const workforce = await loadWorkforce();
  for (const { id } of people) {
    const { holder } = workforce.surroundings({ ...bornInProcess({}).task, holder: id });
    const caller = await findActor(id);
    expect(holder.queues.sort()).toEqual(caller.queues.sort());
    expect(holder.queues).toHaveLength(2);
  }
});
