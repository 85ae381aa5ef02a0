import { SYSTEM_ID, type Actor } from '@/engine/actor';
import { recordAudit } from '@/lib/audit/record-audit';
import { db } from '@/lib/db/client';
import { query } from '@/lib/db/query';
import { changeDirectory } from '@/lib/directory/change-directory';
import { hasAdmin } from '@/lib/directory/has-admin';
import { saveUsers } from '@/lib/directory/save-users';
import { Problem } from '@/lib/http/problem';
import { runCommand } from '@/lib/tasks/run-command';
import { readDemoState, writeDemoState, type LoadedDemo } from './demo-state';
import type { DemoStatus } from './schemas';
import { actorOf } from './stage';

interface DemoData {
  people: string[];
  instances: string[];
  tasks: string[];
}

const selectIds = async (sql: string, values: unknown[]): Promise<string[]> =>
  (await query<{ id: string }>(sql, values)).map(({ id }) => id);

/** A demo account may have been used for real work, and a real person may have tried an example. */
async function findDemoData(demo: LoadedDemo, lock = ''): Promise<DemoData> {
  const people = demo.people.map(({ id }) => id);
  const instances = await selectIds(
    `SELECT id FROM instances WHERE parent_id IS NULL AND started_by = ANY ($1)
       AND definition_id IN (SELECT id FROM definitions WHERE deployment_id = ANY ($2))
     ORDER BY id ${lock}`,
    [people, demo.deployments],
  );
  const tasks = await selectIds(
    `SELECT id FROM tasks WHERE instance_id = ANY ($2)
       OR (instance_id IS NULL AND created_by = ANY ($1) AND coalesce(holder, created_by) = ANY ($1))`,
    [people, instances],
  );
  return { people, instances, tasks };
}

export async function readDemoStatus(): Promise<DemoStatus> {
  const demo = await readDemoState();
  if (demo?.status !== 'loaded')
    return { loaded: false, removable: false, people: 0, instances: 0, tasks: 0 };
  const { people, instances, tasks } = await findDemoData(demo);
  const counts = { people: people.length, instances: instances.length, tasks: tasks.length };
  return { loaded: true, removable: await hasAdmin(people), ...counts };
}

async function releaseTasksOf(people: string[]): Promise<void> {
  const system = await actorOf(SYSTEM_ID);
  const held = await db().task.findMany({
    where: { status: 'open', holder: { in: people } },
    select: { id: true, locked: true },
  });
  for (const { id, locked } of held) {
    if (locked) await runCommand(system, String(id), { type: 'update', edits: { locked: false } });
    await runCommand(system, String(id), {
      type: 'reassign',
      userId: null,
      note: 'The demo was removed.',
    });
  }
}

/** An example stays if it still has an instance, or if another process uses it or its decision. */
async function deleteUnusedDeployments(ids: string[]): Promise<void> {
  const unused = await selectIds(
    `SELECT id FROM deployments p WHERE id = ANY ($1)
       AND NOT EXISTS (
         SELECT FROM definitions d JOIN instances i ON i.process_id = d.process_id AND i.definition_id = d.id
         WHERE d.deployment_id = p.id)
       AND NOT EXISTS (
         SELECT FROM definitions other, (
           SELECT process_id AS name FROM definitions WHERE deployment_id = p.id
           UNION SELECT decision_id FROM deployed_decisions WHERE deployment_id = p.id) own
         WHERE other.deployment_id <> ALL ($1) AND other.process_id <> own.name
           AND strpos(other.compiled::text, to_json(own.name)::text) > 0)`,
    [ids],
  );
  for (const table of ['definitions', 'deployed_decisions', 'deployed_files']) {
    await query(`DELETE FROM ${table} WHERE deployment_id = ANY ($1)`, [unused]);
  }
  await query('DELETE FROM deployments WHERE id = ANY ($1)', [unused]);
}

/** One that has written on work that stays is only deactivated, or what it wrote would go with it. */
async function deleteAccounts(people: string[]): Promise<void> {
  const authors = await selectIds(
    `SELECT author_id AS id FROM comments WHERE author_id = ANY ($1)
     UNION SELECT author_id FROM attachments WHERE author_id = ANY ($1) AND coalesce(task_id, root_instance_id) IS NOT NULL`,
    [people],
  );
  await db().user.deleteMany({ where: { id: { in: people, notIn: authors } } });
  await saveUsers(
    { id: SYSTEM_ID },
    authors.map((id) => ({ id, active: false, access: 'worker', groups: [] })),
  );
  await db().user.updateMany({ where: { id: { in: authors } }, data: { passwordHash: null } });
}

async function deleteDirectory({ groups, queues }: LoadedDemo, people: string[]): Promise<void> {
  await db().absence.deleteMany({ where: { userId: { in: people } } });
  await db().absence.updateMany({
    where: { substitute: { in: people } },
    data: { substitute: null },
  });
  await deleteAccounts(people);
  await query(
    'UPDATE queues SET users = ARRAY(SELECT unnest(users) EXCEPT SELECT unnest($1::text[])) WHERE users && $1',
    [people],
  );
  await query(
    `DELETE FROM queues q WHERE id = ANY ($1) AND users = '{}'
       AND NOT EXISTS (SELECT FROM users u WHERE u.groups && q.groups)
       AND NOT EXISTS (SELECT FROM tasks WHERE queue = q.id)`,
    [queues],
  );
  await query(
    'DELETE FROM groups g WHERE id = ANY ($1) AND NOT EXISTS (SELECT FROM users u WHERE g.id = ANY (u.groups))',
    [groups],
  );
}

export function removeDemo(actor: Actor): Promise<void> {
  return changeDirectory(async () => {
    const demo = await readDemoState();
    if (demo?.status !== 'loaded') throw new Problem('not_found', 'The demo is not loaded.');
    const { people, instances, tasks } = await findDemoData(demo, 'FOR UPDATE');
    if (!(await hasAdmin(people))) {
      throw new Problem(
        'conflict',
        'Every active admin is a demo account. Add an admin of your own first.',
      );
    }
    await query('DELETE FROM tasks WHERE id = ANY ($1)', [tasks]);
    await query('DELETE FROM instances WHERE id = ANY ($1)', [instances]);
    await releaseTasksOf(people);
    await deleteUnusedDeployments(demo.deployments);
    await deleteDirectory(demo, people);
    await writeDemoState({ status: 'removed' });
    await recordAudit(actor, 'demo.removed', 'demo', {
      people,
      instances: instances.length,
      tasks: tasks.length,
    });
  });
}
