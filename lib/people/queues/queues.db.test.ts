import { expect, test } from 'vitest';
import { ok, refused } from '@/lib/testing/api';
import { person } from '@/lib/testing/people';

test('a queue is deleted only when no task in it is open', async () => {
  const [manager, worker] = [await person({ access: 'manager' }), await person()];
  await ok(manager.post('/queues', { id: 'desk', users: [worker.id] }));
  await refused(manager.post('/queues', { id: ' Desk' }), 'invalid_request');
  const task = await ok(manager.post('/tasks', { name: 'Sort', queue: 'desk', holder: worker.id }));

  await refused(manager.delete('/queues/desk'), 'conflict');
  await ok(worker.command(task, 'complete'));
  await refused(worker.delete('/queues/desk'), 'forbidden');
  expect((await ok(worker.get('/tasks/counts'))).queues).toHaveLength(1);
  await ok(manager.delete('/queues/desk'));
  expect((await ok(worker.get('/tasks/counts'))).queues).toEqual([]);
  await refused(manager.delete('/queues/desk'), 'not_found');
});

test.each([
  ['id', '..', 'An id needs more than dots.'],
  ['name', 'x'.repeat(501), 'Use at most 500 characters.'],
  ['returnAfterMinutes', 0, 'Give a number that is at least 1.'],
  ['returnAfterMinutes', 1.5, 'Give a whole number.'],
  ['returnAfterMinutes', 1e6, 'Give a number that is at most 525,600.'],
  ['active', 'yes', 'Give true or false.'],
])('a bad %s is refused in plain words', async (path, value, message) => {
  const manager = await person({ access: 'manager' });
  const answer = manager.post('/queues', { id: 'q', [path]: value });
  expect((await refused(answer, 'invalid_request')).errors).toEqual([{ path, message }]);
});
