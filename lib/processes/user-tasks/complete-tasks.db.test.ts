import { expect, test } from 'vitest';
import { listAll, ok, refused } from '@/lib/testing/api';
import { openTasks, startLine } from '@/lib/testing/models';
import { team } from '@/lib/testing/people';
import { factsOf } from '@/lib/testing/tasks';

const FORM = [
  { type: 'radio', key: 'verdict', values: ['yes', 'no'], validate: { required: true } },
  {
    type: 'textarea',
    key: 'note',
    validate: { required: true },
    conditional: { hide: '=amount < 100' },
  },
];

async function claims(amounts: number[]) {
  const people = await team();
  const { system, group } = people;
  const steps = [
    { id: 'review', candidateGroups: group, form: FORM },
    { id: 'pay', candidateGroups: group },
  ];
  const { processId, task } = await startLine(system, steps, { amount: amounts[0] });
  const tasks = [task];
  for (const amount of amounts.slice(1)) {
    const instance = await ok(system.post('/instances', { processId, variables: { amount } }));
    tasks.push(...(await openTasks(system, instance)));
  }
  const body = { command: 'complete', claim: true, outputs: { verdict: 'no' } };
  return { ...people, processId, tasks, body: { ...body, taskIds: tasks.map(({ id }) => id) } };
}

test('C5 each task is validated and recorded on its own, as a dry run foretells', async () => {
  const { ann, bob, system, tasks, body } = await claims([1, 2, 500, 4]);
  await ok(bob.command(tasks[1], 'claim'));
  const request = { ...body, versions: { [tasks[3].id]: 7 } };
  const facts = () => Promise.all(tasks.map((task) => factsOf(system, task)));
  const before = await facts();
  const foretold = await ok(ann.post('/tasks/bulk', { ...request, dryRun: true }));
  expect(await facts()).toEqual(before);

  const { results } = await ok(ann.post('/tasks/bulk', request, { 'idempotency-key': 'decide' }));
  expect(results).toEqual(foretold.results);
  expect(results.map(({ code }: any) => code)).toEqual([
    null,
    'already_held',
    'invalid_outputs',
    'stale_version',
  ]);
  expect(results[2].errors).toMatchObject([{ path: 'note' }]);
  expect(await ok(ann.get(`/tasks/${tasks[0].id}`))).toMatchObject({
    completedBy: ann.id,
    submitted: { verdict: 'no' },
  });
  expect((await ok(ann.get(`/tasks/${tasks[2].id}`))).holder).toBeNull();
});

test('C5 tasks of two steps are refused together, but only to somebody who sees them', async () => {
  const { ann, outsider, processId, tasks, body } = await claims([1, 2]);
  await ok(ann.command(tasks[0], 'complete', { claim: true, outputs: { verdict: 'yes' } }));
  const offered = () => listAll(ann, `/tasks?view=offered&processId=${processId}`);
  const mixed = { ...body, taskIds: (await offered()).map(({ id }) => id) };
  await refused(ann.post('/tasks/bulk', mixed), 'invalid_request');
  const { results } = await ok(outsider.post('/tasks/bulk', mixed));
  expect(results.map(({ code }: any) => code)).toEqual(['not_eligible', 'not_eligible']);
  expect(await offered()).toHaveLength(2);
});
