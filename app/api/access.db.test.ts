import { afterAll, expect, test } from 'vitest';
import { nobody } from '@/lib/testing/api';
import { oneOfEverything } from '@/lib/testing/one-of-everything';
import { person, service } from '@/lib/testing/people';
import { allOperations } from '@/lib/testing/routes';
import { webhookReceiver } from '@/lib/collaboration/distribution/testing/receivers';

// Who gets past each route's guards. What a path names belongs to somebody else, so a route that
// is for a task's own people lets none of these through. The service has a worker's access.
const NONE = [];
const ADMIN = ['admin'];
const MANAGERS = ['manager', 'admin'];
const PEOPLE = ['worker', ...MANAGERS];
const HEADER_READERS = [...MANAGERS, 'service'];
const SIGNED_IN = [...PEOPLE, 'service'];

const ACCESS = {
  'GET /absences': SIGNED_IN,
  'POST /absences': MANAGERS,
  'DELETE /absences/[id]': MANAGERS,
  'POST /absences/[id]/approve': MANAGERS,
  'POST /attachments': SIGNED_IN,
  'GET /attachments/[id]': NONE,
  'GET /attention': MANAGERS,
  'GET /audit': ADMIN,
  'GET /audit/export': ADMIN,
  'GET /calendar': MANAGERS,
  'PUT /calendar': ADMIN,
  'DELETE /calendar': ADMIN,
  'POST /decisions/[id]/evaluate': ADMIN,
  'GET /deliveries': ADMIN,
  'POST /deliveries/[id]/replay': ADMIN,
  'GET /demo': ADMIN,
  'DELETE /demo': ADMIN,
  'GET /deployments': ADMIN,
  'POST /deployments': ADMIN,
  'GET /deployments/[id]': ADMIN,
  'GET /deployments/[id]/files/[name]': ADMIN,
  'GET /distributors': ADMIN,
  'POST /distributors': ADMIN,
  'PUT /distributors/[id]': ADMIN,
  'DELETE /distributors/[id]': ADMIN,
  'POST /distributors/[id]/replay': ADMIN,
  'POST /distributors/[id]/secret': ADMIN,
  'POST /distributors/[id]/test': ADMIN,
  'GET /events': SIGNED_IN,
  'GET /groups': SIGNED_IN,
  'GET /groups/[id]': SIGNED_IN,
  'PUT /groups/[id]': ADMIN,
  'DELETE /groups/[id]': ADMIN,
  'PUT /groups/[id]/members/[userId]': ADMIN,
  'DELETE /groups/[id]/members/[userId]': ADMIN,
  'GET /incidents': ADMIN,
  'GET /incidents/[id]': ADMIN,
  'POST /incidents/[id]/retry': ADMIN,
  'GET /instances': MANAGERS,
  'POST /instances': SIGNED_IN,
  'GET /instances/[id]': MANAGERS,
  'POST /instances/[id]/cancel': MANAGERS,
  'PATCH /instances/[id]/variables': ADMIN,
  'GET /instances/mine': SIGNED_IN,
  'GET /jobs': ADMIN,
  'POST /jobs/[id]/complete': ADMIN,
  'POST /jobs/[id]/error': ADMIN,
  'POST /jobs/[id]/fail': ADMIN,
  'POST /jobs/activate': ADMIN,
  'GET /me': SIGNED_IN,
  'PATCH /me': SIGNED_IN,
  'GET /me/notification-settings': SIGNED_IN,
  'PATCH /me/notification-settings': SIGNED_IN,
  'PUT /me/password': SIGNED_IN,
  'POST /messages': ADMIN,
  'GET /notifications': SIGNED_IN,
  'POST /notifications/read': SIGNED_IN,
  'GET /notifications/unread': SIGNED_IN,
  'GET /overview': MANAGERS,
  'GET /people': SIGNED_IN,
  'GET /processes': SIGNED_IN,
  'GET /processes/[id]': SIGNED_IN,
  'GET /processes/[id]/diagram': SIGNED_IN,
  'GET /queues': SIGNED_IN,
  'POST /queues': MANAGERS,
  'GET /queues/[id]': MANAGERS,
  'PUT /queues/[id]': MANAGERS,
  'DELETE /queues/[id]': MANAGERS,
  'GET /reports': MANAGERS,
  'GET /reports/export': MANAGERS,
  'GET /retention': ADMIN,
  'PUT /retention': ADMIN,
  'POST /setup': NONE,
  'POST /signals': ADMIN,
  'GET /tasks': SIGNED_IN,
  'POST /tasks': SIGNED_IN,
  'GET /tasks/[id]': HEADER_READERS,
  'PATCH /tasks/[id]': MANAGERS,
  'GET /tasks/[id]/attachments': NONE,
  'POST /tasks/[id]/attachments': NONE,
  'GET /tasks/[id]/attachments/[attachmentId]': NONE,
  'DELETE /tasks/[id]/attachments/[attachmentId]': NONE,
  'POST /tasks/[id]/cancel': MANAGERS,
  'POST /tasks/[id]/claim': NONE,
  'GET /tasks/[id]/comments': NONE,
  'POST /tasks/[id]/comments': NONE,
  'POST /tasks/[id]/comments/preview': NONE,
  'DELETE /tasks/[id]/comments/[commentId]': NONE,
  'POST /tasks/[id]/complete': NONE,
  'GET /tasks/[id]/diagram': HEADER_READERS,
  'GET /tasks/[id]/draft': NONE,
  'PUT /tasks/[id]/draft': NONE,
  'POST /tasks/[id]/enqueue': MANAGERS,
  'GET /tasks/[id]/history': HEADER_READERS,
  'GET /tasks/[id]/mentionable': NONE,
  'GET /tasks/[id]/mentions': HEADER_READERS,
  'GET /tasks/[id]/nominees': MANAGERS,
  'POST /tasks/[id]/offer': MANAGERS,
  'POST /tasks/[id]/reassign': MANAGERS,
  'POST /tasks/[id]/release': NONE,
  'POST /tasks/[id]/reopen': MANAGERS,
  'GET /tasks/[id]/why': HEADER_READERS,
  'POST /tasks/bulk': SIGNED_IN,
  'GET /tasks/counts': SIGNED_IN,
  'GET /tasks/export': MANAGERS,
  'POST /tasks/next': PEOPLE,
  'GET /users': MANAGERS,
  'POST /users': ADMIN,
  'GET /users/[id]': MANAGERS,
  'PUT /users/[id]': ADMIN,
  'GET /users/[id]/offboarding': ADMIN,
  'POST /users/[id]/offboarding': ADMIN,
  'GET /users/[id]/offboarding/failures': ADMIN,
  'GET /users/[id]/tokens': ADMIN,
  'POST /users/[id]/tokens': ADMIN,
  'DELETE /users/[id]/tokens/[tokenId]': ADMIN,
  'POST /users/import': ADMIN,
  'POST /users/import/preview': ADMIN,
  'GET /views': SIGNED_IN,
  'POST /views': SIGNED_IN,
  'PUT /views/[id]': NONE,
  'DELETE /views/[id]': NONE,
};

const operations = await allOperations();
const receiver = await webhookReceiver();
afterAll(receiver.close);
const callers = {
  nobody,
  worker: await person(),
  manager: await person({ access: 'manager' }),
  admin: await person({ access: 'admin' }),
  service: await service({ access: 'worker' }),
};

test('the table names every route, and each is guarded by `route`', () => {
  expect(operations.map(({ name }) => name).sort()).toEqual(Object.keys(ACCESS).sort());
  expect(operations.filter(({ handler }) => !handler.operation)).toEqual([]);
});

let world = await oneOfEverything(receiver.url);

test.each(operations)('$name', async ({ name, method, path }) => {
  const admitted = [];
  for (const [level, who] of Object.entries(callers)) {
    const response = await who.send(method, world.fill(path), world.bodyFor(name));
    await response.body?.cancel();
    expect(response.status).toBeLessThan(500);
    // A private view or file is hidden rather than refused.
    const hides = response.status === 404 && /^\/(views|attachments)/.test(path);
    if ([401, 403].includes(response.status) || hides) continue;
    admitted.push(level);
    // The next caller must meet the thing itself, not the gap that this one left.
    if (method !== 'GET') world = await oneOfEverything(receiver.url);
  }
  expect(admitted).toEqual(ACCESS[name]);
});
