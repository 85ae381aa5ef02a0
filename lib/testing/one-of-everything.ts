import { ok } from './api';
import { lineModel } from './line-model';
import { startLine, upload } from './models';
import { newQueue, person, service, unique } from './people';

/**
 * One of each thing that a route can name, all of it belonging to `owner`. Webhooks go to
 * `receiverUrl`, which the test serves.
 */
export async function oneOfEverything(receiverUrl: string) {
  const group = unique('group');
  const [owner, system] = [await person({ groups: [group] }), await service()];
  const { task, instance, processId } = await startLine(system, [
    { id: 'review', assignee: owner.id },
  ]);
  const deployment = await ok(
    system.post('/deployments', upload(lineModel(processId, [{ id: 'review' }]))),
  );
  const create = async (path: string, body: unknown) => (await ok(owner.post(path, body))).id;
  const webhook = { name: 'Archive', kind: 'webhook', target: { url: receiverUrl } };
  const absence = { startsAt: '2099-01-01T00:00:00Z', endsAt: '2099-02-01T00:00:00Z' };
  const view = { name: 'Mine', filters: {} };

  /** By the path segment that comes before the parameter. */
  const ids: Record<string, string> = {
    tasks: task.id,
    instances: instance.id,
    processes: processId,
    deployments: deployment.id,
    files: `${processId}.bpmn`,
    users: owner.id,
    members: owner.id,
    groups: group,
    queues: await newQueue(system, {}),
    tokens: await create(`/users/${owner.id}/tokens`, { name: 'Spare' }),
    comments: await create(`/tasks/${task.id}/comments`, { text: 'Hello' }),
    attachments: await create(`/tasks/${task.id}/attachments`, upload({ 'a.txt': 'a' })),
    absences: await create('/absences', absence),
    views: await create('/views', view),
    distributors: (await ok(system.post('/distributors', webhook))).id,
  };

  /** A valid body for each request that needs one. */
  const bodies: Record<string, () => unknown> = {
    'POST /absences': () => ({
      ...absence,
      userId: owner.id,
      startsAt: '2098-01-01T00:00:00Z',
      endsAt: '2098-02-01T00:00:00Z',
    }),
    'POST /attachments': () => upload({ 'b.txt': 'b' }),
    'PUT /calendar': () => ({ timeZone: 'UTC', days: [1], start: '09:00', end: '17:00' }),
    'POST /deployments': () => upload(lineModel(unique('process'), [{ id: 'review' }])),
    'POST /distributors': () => webhook,
    'PUT /distributors/[id]': () => webhook,
    'POST /instances': () => ({ processId }),
    'PATCH /instances/[id]/variables': () => ({ variables: { a: 1 } }),
    'POST /jobs/[id]/error': () => ({ errorCode: 'late' }),
    'PATCH /me/notification-settings': () => ({ choices: {} }),
    'PUT /me/password': () => ({ currentPassword: 'wrong', newPassword: 'long enough' }),
    'POST /messages': () => ({ name: 'paid' }),
    'POST /queues': () => ({ id: unique('queue') }),
    'PUT /retention': () => ({ days: null }),
    'POST /setup': () => ({ token: 'wrong', id: 'first', name: 'First', password: 'long enough' }),
    'POST /signals': () => ({ name: 'stop' }),
    'POST /tasks': () => ({ name: 'Errand' }),
    'POST /tasks/[id]/attachments': () => upload({ 'b.txt': 'b' }),
    'POST /tasks/[id]/comments': () => ({ text: 'Hello' }),
    'POST /tasks/[id]/comments/preview': () => ({ text: 'Hello' }),
    'PUT /tasks/[id]/draft': () => ({ values: {} }),
    'POST /tasks/[id]/enqueue': () => ({ queue: ids.queues }),
    'POST /tasks/[id]/offer': () => ({ role: group }),
    'POST /tasks/[id]/reassign': () => ({ userId: null }),
    'PATCH /tasks/[id]': () => ({ priority: 60 }),
    'POST /tasks/bulk': () => ({ command: 'claim', taskIds: [task.id] }),
    'POST /users': () => ({ id: unique('user') }),
    'POST /users/[id]/tokens': () => ({ name: 'Another' }),
    'POST /users/import': () => `id\n${unique('user')}`,
    'POST /users/import/preview': () => `id\n${unique('user')}`,
    'POST /views': () => view,
    'PUT /views/[id]': () => view,
  };

  /** Fills in a path's parameters. What has no sample, such as a job, gets an id that is not there. */
  const fill = (path: string, choose = (id: string) => id) =>
    path.replace(
      /(\w+)\/\[\w+]/g,
      (_, kind) => `${kind}/${encodeURIComponent(choose(ids[kind] ?? '999999'))}`,
    );

  return { owner, system, ids, fill, bodyFor: (request: string) => bodies[request]?.() };
}
