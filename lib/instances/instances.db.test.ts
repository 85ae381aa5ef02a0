import { expect, test } from 'vitest';
import { ok } from '@/lib/testing/api';
import { openTasks, startLine } from '@/lib/testing/models';
import { team } from '@/lib/testing/people';

test('O4 completing a task advances the process to its end', async () => {
  const { ann, system } = await team();
  const steps = [
    { id: 'first', assignee: ann.id, timeout: 'P1D' },
    { id: 'second', assignee: '=RUNTIME.COMPLETED_BY.first' },
  ];
  const { instance, task } = await startLine(system, steps, { amount: 3 });
  expect((await ok(ann.get(`/tasks/${task.id}`))).data).toEqual({ amount: 3 });
  await ok(ann.command(task, 'complete', { outputs: { approved: true } }));
  const [second] = await openTasks(system, instance);
  await ok(ann.command(second, 'complete'));
  expect(await ok(system.get(`/instances/${instance.id}`))).toMatchObject({
    status: 'completed',
    endEvents: ['end'],
    variables: { amount: 3, approved: true },
  });
});
