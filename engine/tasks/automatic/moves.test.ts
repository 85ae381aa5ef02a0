import { describe, expect, test } from 'vitest';
import { MANAGERS_GROUP } from '../../base/actor';
import { MAX_PRIORITY } from '../task';
import {
  bob,
  bornInProcess,
  changed,
  eve,
  heldBy,
  max,
  NOW,
  outcome,
  processTask,
  THEN,
} from '../testing/given';
import { escalate } from './escalate';
import { offboard } from './offboard';
import { returnUntouched } from './return-untouched';

describe('escalation', () => {
  test('goes to the managers unless the model names a group, and at once if its limit is unreadable', () => {
    expect(bornInProcess({}, { escalateAfter: 'PT1H' }).task).toMatchObject({
      escalateAt: NOW,
      escalateTo: MANAGERS_GROUP,
    });
    expect(bornInProcess({}, { escalateAfter: 'soon', escalateTo: 'leads' }).task).toMatchObject({
      escalateAt: THEN,
      escalateTo: 'leads',
    });
  });

  test('raises the priority once, and not early', () => {
    const task = processTask({ escalateAt: NOW });
    expect(outcome(escalate(task, THEN))).toBe('unchanged');
    const raised = changed(escalate(task, NOW)).task;
    expect(raised).toMatchObject({ priority: 75, escalatedAt: NOW });
    expect(outcome(escalate(raised, NOW))).toBe('unchanged');
    expect(changed(escalate({ ...task, priority: MAX_PRIORITY }, NOW)).task.priority).toBe(
      MAX_PRIORITY,
    );
  });
});

test('an untouched task goes back when its limit has passed', () => {
  const after = (returnAfterMinutes) =>
    returnUntouched(processTask(heldBy('ann')), { touchedAt: THEN, returnAfterMinutes }, null, NOW);
  expect(outcome(after(61))).toBe('unchanged');
  expect(after(60)).toMatchObject({
    task: { holder: null },
    facts: [{ type: 'released', detail: { from: 'ann', cause: 'untouched' } }],
  });
});

test.each([
  [
    bob,
    {},
    { task: { holder: 'bob' }, facts: [{ actor: 'max', detail: { cause: 'offboarding' } }] },
  ],
  [eve, {}, { code: 'nominee_not_eligible' }],
  [eve, { releaseRest: true }, { task: { holder: null } }],
  [eve, { overrideReason: 'Takes over' }, { task: { holder: 'eve', granted: true } }],
])('offboarding to $id with %j', (nominee, options, expected) => {
  const plan = {
    successor: nominee.id,
    nominee,
    overrideReason: null,
    releaseRest: false,
    ...options,
  };
  expect(offboard(processTask(heldBy('ann')), plan, max, NOW)).toMatchObject(expected);
});
