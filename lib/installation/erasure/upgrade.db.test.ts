import fs from 'node:fs';
import { expect, test } from 'vitest';
import { query, queryOnce } from '@/lib/platform/db/query';
import { clock } from '@/lib/platform/basics/clock';
import { listAll, ok } from '@/lib/testing/api';
import { person, service } from '@/lib/testing/people';
import { factsOf, newTask } from '@/lib/testing/tasks';

test('what version 0.1 wrote about people loses their names, and can be erased', async () => {
  const admin = await service();
  await person({ id: 'max', name: 'Max Ng' });
  const task = await newTask(admin, {});
  const renamed = { name: { from: 'A', to: 'B' }, email: { from: null, to: 'b@c' }, joined: ['x'] };
  await query(
    `INSERT INTO audit_entries (at, actor, action, subject, detail) VALUES
     ($1, 'max', 'user.created', 'user:ann', '{"name": "A", "access": "worker"}'), ($1, 'max', 'user.updated', 'user:ann', $2)`,
    [clock.now(), JSON.stringify(renamed)],
  );
  await query(
    `INSERT INTO facts (task_id, version, type, actor, at, detail) VALUES ($1, 1, 'reassigned', 'system', $2, $3)`,
    [
      task.id,
      clock.now(),
      JSON.stringify({ cause: 'absence', reason: 'Cover for ann, approved by max' }),
    ],
  );
  const [file] = fs.readdirSync('prisma/migrations').filter((name) => name.endsWith('_forgetting'));
  const migration = fs.readFileSync(`prisma/migrations/${file}/migration.sql`, 'utf8');
  for (const statement of migration.match(/^UPDATE [^;]+/gm)!) await queryOnce(statement);

  expect((await listAll(admin, '/audit?subject=user:ann')).map(({ detail }) => detail)).toEqual([
    { name: 'changed', email: 'changed', joined: ['x'] },
    { access: 'worker' },
  ]);
  const reason = async () => (await factsOf(admin, task)).at(-1).reason;
  expect(await reason()).toBe('Cover for ann, approved by Max Ng');
  await ok(admin.put('/users/max', { active: false }));
  await ok(admin.post('/users/max/erase'));
  expect(await reason()).toMatch(/^Cover for ann, approved by Erased person \w+$/);
});
