import { expect, test } from 'vitest';
import { actor, ann, bob, heldBy, NOW, processTask, standaloneTask, THEN } from './testing/given';
import { troublesOf } from './troubles';
import { Workforce } from './automatic/workforce';

const workforce = new Workforce(
  [ann, bob, actor('eve'), actor('away', { groups: ['night'] })],
  new Map([['away', { substitute: null, approvedBy: null }]]),
);

test.each([
  [processTask(), []],
  [processTask(heldBy('ann')), []],
  [standaloneTask(), ['unrouted: route']],
  [processTask({}, { candidateGroups: ['legal'] }), ['nobody_eligible: override']],
  [
    processTask({}, { candidateGroups: ['finance'], excludedUsers: ['ann', 'bob'] }),
    ['nobody_eligible: override'],
  ],
  [processTask({}, { assignee: [], failed: ['assignee'] }), ['eligibility_failed: override']],
  [processTask({ queue: 'empty' }), ['nobody_offered: route']],
  [standaloneTask({ role: 'legal' }), ['nobody_offered: route']],
  [processTask({}, { candidateGroups: ['night'] }), ['everybody_absent: override']],
  [processTask({}, { candidateGroups: ['night', 'finance'] }), []],
  [standaloneTask({ role: 'night' }), ['everybody_absent: reassign']],
  [processTask(heldBy('gone')), ['holder_inactive: reassign']],
  [processTask(heldBy('eve')), ['holder_not_eligible: reassign']],
  [processTask({}, { assignee: ['away'] }), ['holder_absent: override']],
  [processTask({ dueAt: THEN, escalatedAt: THEN }), ['escalated: reassign', 'overdue: reassign']],
])('troubles %#', (task, expected) => {
  const troubles = troublesOf(task, workforce.surroundings(task), NOW);
  expect(troubles.map(({ cause, action }) => `${cause}: ${action}`)).toEqual(expected);
});

test('an audience is safe only when it has more people than a task can exclude', () => {
  const excluding = (...excludedUsers) =>
    processTask({}, { candidateGroups: ['finance'], excludedUsers });
  expect(workforce.lastResorts(excluding('ann'))).toBeNull();
  expect(workforce.lastResorts(excluding('x', 'y'))).toEqual(['ann', 'bob']);
  expect(workforce.lastResorts(standaloneTask({ role: 'night' }))).toEqual([]);
  expect(workforce.lastResorts(processTask(heldBy('ann')))).toBeNull();
  expect(workforce.lastResorts(processTask(heldBy('eve')))).toEqual([]);
});
