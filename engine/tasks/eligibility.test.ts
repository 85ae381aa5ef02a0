import { describe, expect, test } from 'vitest';
import { MANAGERS_GROUP } from '../base/actor';
import { judge } from './eligibility';
import { ann, bornInProcess, heldBy, max, processTask } from './testing/given';

describe('E3 the verdict', () => {
  test.each([
    [{}, true, 'unrestricted'],
    [{ excludedUsers: ['bob'] }, true, 'unrestricted'],
    [{ excludedUsers: ['ann'], assignee: ['ann'] }, false, 'excluded'],
    [{ assignee: ['ann', 'bob'] }, true, 'assignee'],
    [{ assignee: ['bob'], candidateUsers: ['ann'] }, false, 'not_assignee'],
    [{ assignee: [], candidateGroups: ['finance'] }, false, 'not_assignee'],
    [{ candidateUsers: ['ann'] }, true, 'candidate'],
    [{ candidateUsers: ['finance'] }, false, 'not_candidate'],
    [{ candidateGroups: ['finance'] }, true, 'candidate_group'],
    [{ candidateGroups: ['ann'] }, false, 'not_candidate'],
    [{ candidates: ['ann'] }, true, 'candidate'],
    [{ candidates: ['finance'] }, true, 'candidate_group'],
  ])('%j', (slots, eligible, ground) => {
    expect(judge(processTask({}, slots), ann)).toMatchObject({ eligible, ground });
  });

  test("only managers are in the managers' group", () => {
    const task = processTask({}, { candidateGroups: [MANAGERS_GROUP] });
    expect([judge(task, max).eligible, judge(task, ann).eligible]).toEqual([true, false]);
  });
});

test('E1 a declared, empty slot admits nobody', () => {
  expect(judge(processTask({}, { candidateGroups: [] }), ann).eligible).toBe(false);
});

test('E4 a failed exclusion admits nobody until an override', () => {
  const slots = { assignee: ['ann'], excludedUsers: [], failed: ['excludedUsers' as const] };
  expect(judge(processTask({}, slots), ann).ground).toBe('exclusion_failed');
  expect(judge(processTask({ ...heldBy('ann'), granted: true }, slots), ann).ground).toBe(
    'granted',
  );
});

test('E4 a failure is a fact that names the slot and the cause', () => {
  const { facts } = bornInProcess(
    { assignee: [] },
    { failures: [{ slot: 'assignee', cause: 'It gave null.' }] },
  );
  expect(facts.map(({ type }) => type)).toEqual(['announced', 'eligibility_failed']);
  expect(facts[1].detail).toEqual({ slot: 'assignee', cause: 'It gave null.' });
});

test.each([
  [{ assignee: ['ann'] }, 'ann'],
  [{ assignee: ['ann', 'bob'], excludedUsers: ['bob'] }, 'ann'],
  [{ assignee: ['ann', 'bob'] }, null],
  [{ assignee: [] }, null],
  [{ candidateUsers: ['ann'] }, null],
  [{ assignee: ['ann'], excludedUsers: ['ann'] }, null],
  [{ assignee: ['ann'], excludedUsers: [], failed: ['excludedUsers'] }, null],
  [{ assignee: ['robot'] }, null],
])('E6, I4 a task with %j is born held by %s', (slots, holder) => {
  expect(bornInProcess(slots, {}, ['robot']).task.holder).toBe(holder);
});
