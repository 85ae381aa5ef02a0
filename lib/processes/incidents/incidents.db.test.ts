import { expect, test } from 'vitest';
import { shape } from '@/engine/runtime/testing/draw';
import { call, each, script } from '@/engine/runtime/testing/shapes';
import { auditedActions, workshop } from '@/lib/processes/testing/processes';
import { listAll, ok, refused } from '@/lib/testing/api';
import { person } from '@/lib/testing/people';

const app = await workshop();
const { system } = app;

test('an admin corrects the variables and retries, and the completion stands', async () => {
  const instance = await app.run('start -> a -> g -> [n > 1] next', {
    g: shape('exclusiveGateway', { name: 'Enough?' }),
  });
  expect((await app.complete(instance, 'a', { n: 0 })).status).toBe('completed');
  const [incident] = await listAll(system, `/incidents?instanceId=${instance.id}`);
  expect(await ok(system.get(`/incidents/${incident.id}`))).toMatchObject({
    elementName: 'Enough?',
    variables: { n: 0 },
  });

  const again = (await ok(system.post(`/incidents/${incident.id}/retry`))).incidents[0];
  await refused(system.post(`/incidents/${incident.id}/retry`), 'not_found');
  const fixed = await ok(system.post(`/incidents/${again.id}/retry`, { variables: { n: 2 } }));
  expect(fixed).toMatchObject({ incidents: [], raised: [], current: ['next'] });
  expect(await auditedActions(instance)).toEqual([
    'instance.read',
    'incident.retried',
    'incident.retried',
  ]);
});

test('variables are set at the top level, or where an incident reads them', async () => {
  const instance = await app.run(
    'start -> c',
    { c: call('=item', each('["missing"]')) },
    { item: 'top' },
  );
  const incidentId = instance.incidents[0].id;
  const variables = { item: await app.deploy('start -> a') };
  const patched = await ok(
    system.patch(`/instances/${instance.id}/variables`, { variables, incidentId }),
  );
  expect(patched.variables).toEqual({ item: 'top' });
  await ok(system.post(`/incidents/${incidentId}/retry`));
  expect(await app.tasksAt(instance)).toEqual(['a']);

  const other = await app.run('start -> c', { c: call('missing') });
  const body = { variables, incidentId: other.incidents[0].id };
  await refused(system.patch(`/instances/${instance.id}/variables`, body), 'invalid_request');
});

test('D1 managers read an incident without the values that caused it', async () => {
  const manager = await person({ access: 'manager' });
  const instance = await app.run('start -> c', { c: call('=target') }, { target: 'my secret' });
  expect(instance.incidents[0].message).toContain('my secret');
  const seen = await app.read(instance, manager);
  expect([seen.incidents.length, JSON.stringify(seen).includes('my secret')]).toEqual([1, false]);
  await refused(manager.get('/incidents'), 'forbidden');
});

test('a runaway expression is an incident', async () => {
  const runaway = script(
    'n',
    'count(for a in 1..999 return count(for b in 1..999 return count(for c in 1..999 return c)))',
  );
  const { incidents } = await app.run('start -> s', { s: runaway });
  expect(incidents).toMatchObject([{ message: expect.stringContaining('steps') }]);
});

test('a retry says where it sticks next, also in a process that it calls', async () => {
  const called = await app.deploy('start -> inner', { inner: call('missing') });
  const instance = await app.run('start -> c', { c: call('=target') }, { target: 'missing' });
  const { raised } = await ok(
    system.post(`/incidents/${instance.incidents[0].id}/retry`, { variables: { target: called } }),
  );
  expect(raised).toMatchObject([{ processId: called, elementId: 'inner' }]);

  const cancel = async () => (await ok(system.post(`/instances/${instance.id}/cancel`))).changed;
  expect([await cancel(), await cancel()]).toEqual([true, false]);
});
