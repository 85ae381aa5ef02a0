import { file, type Shapes } from '@/engine/runtime/testing/draw';
import { query } from '@/lib/platform/db/query';
import { queueDueTimers } from '@/lib/processes/queue/timers';
import { workOffQueue } from '@/lib/processes/queue/work-off-queue';
import { ok, type Client } from '@/lib/testing/api';
import { openTasks, upload } from '@/lib/testing/models';
import { person, service, unique } from '@/lib/testing/people';

/** Does what the background would: the timers that are due, and all that is queued. */
export async function unfold() {
  await queueDueTimers();
  await workOffQueue();
}

export const HOUR = 3_600_000;

/** An admin service and a person, with what the tests of processes do all the time. */
export async function workshop() {
  const [system, ann] = [await service(), await person()];

  async function deploy(paths: string, shapes: Shapes = {}, id = unique('process'), process = '') {
    await ok(system.post('/deployments', upload({ 'p.bpmn': file(paths, shapes, id, process) })));
    return id;
  }
  const start = (processId: string, variables = {}, businessKey?: string) =>
    ok(system.post('/instances', { processId, variables, businessKey }));

  return {
    system,
    ann,
    deploy,
    start,
    run: async (paths: string, shapes: Shapes = {}, variables = {}, businessKey?: string) =>
      start(await deploy(paths, shapes), variables, businessKey),
    read: (instance: { id: string }, who: Client = system) =>
      ok(who.get(`/instances/${instance.id}`)),
    /** The elements of its open tasks, with those of the instances that it called. */
    tasksAt: async (instance: { id: string }) =>
      (await openTasks(system, instance)).map((task) => task.elementId).sort(),
    async complete(instance: { id: string }, elementId: string, outputs = {}) {
      const task = (await openTasks(system, instance)).find((one) => one.elementId === elementId);
      return ok(ann.command(task, 'complete', { claim: true, outputs }));
    },
    activate: async (body: object) => (await ok(system.post('/jobs/activate', body))).items,
  };
}

/** The tables in which a tree of instances still has something open. */
export async function leftBehind(root: { id: string }) {
  const tables = [
    'timers',
    'jobs',
    'subscriptions',
    'incidents',
    'instance_parts',
    'incident_repeats',
    'work_queue',
  ];
  const rows = await query<{ name: string }>(
    `WITH tree AS (SELECT id, status FROM instances WHERE root_id = $1)
     SELECT 'instances' AS name FROM tree WHERE status = 'active'
     UNION SELECT 'tasks' FROM tasks WHERE root_instance_id = $1 AND status = 'open'
     ${tables.map((table) => `UNION SELECT '${table}' FROM ${table} JOIN tree ON tree.id = instance_id`).join(' ')}
     UNION SELECT 'suspensions' FROM suspensions WHERE root_id = $1
     UNION SELECT 'held_work' FROM held_work WHERE root_id = $1
     ORDER BY 1`,
    [root.id],
  );
  return rows.map(({ name }) => name);
}

export async function auditedActions(instance: { id: string }) {
  const rows = await query<{ action: string }>(
    'SELECT action FROM audit_entries WHERE subject = $1 ORDER BY id',
    [`instance:${instance.id}`],
  );
  return rows.map(({ action }) => action);
}
