import { expect, test } from 'vitest';
import { judgeSubmission, viewTask } from '../views';
import { shape } from '../testing/draw';
import { play } from '../testing/simulation';

const shapes = {
  g: shape('exclusiveGateway', { name: 'Approved?' }),
  yes: shape('userTask', { name: 'Pay' }),
};

test('with no conditions, the last performer picks the flow', async () => {
  const run = (await play('start -> a -> g -> yes; g -> no', shapes, { secret: 1 })).do(
    'a',
    {},
    'bob',
  );
  const { key, name, eligibility } = run.at('g', 'task');
  expect([name, eligibility.assignee]).toEqual(['Approved?', ['bob']]);

  const view = run.view((state) => viewTask(state, key))!;
  expect(view.data).toEqual({});
  expect(JSON.stringify(view.form)).toContain('Pay');
  for (const outputs of [{}, { chosenFlow: 'start-a' }]) {
    expect(run.view((state) => judgeSubmission(state, key, outputs))!.accepted.ok).toBe(false);
  }
  expect(run.do('g', { chosenFlow: 'g-no' }).waiting).toEqual(['no']);
  expect(run.variables).toEqual({ secret: 1 });
});

test('with no performer yet, the managers are asked', async () => {
  const run = await play('start -> g -> yes; g -> no', shapes);
  expect(run.at('g').eligibility).toMatchObject({
    assignee: null,
    candidateGroups: ['access:manager'],
  });
});
