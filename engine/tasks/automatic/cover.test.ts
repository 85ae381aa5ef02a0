import { describe, expect, test } from 'vitest';
import {
  actor,
  ann,
  bob,
  bornInProcess,
  eve,
  heldBy,
  max,
  NOW,
  processTask,
} from '../testing/given';
import { coveredBirth, coverMove } from './cover';

const people = [
  ann,
  bob,
  eve,
  max,
  actor('cy', { groups: ['finance'] }),
  actor('gone', { active: false }),
];

/** Each absence is `[who, substitute, approver]`. */
const away = (...absences: (string | null)[][]) => ({
  people: new Map(people.map((person) => [person.id, person])),
  absences: new Map(
    absences.map(([who, substitute, approvedBy = null]) => [who, { substitute, approvedBy }]),
  ),
});

const anns = processTask({ ...heldBy('ann'), role: 'finance' });
const settle = (task, cover) => ({ ...task, ...coverMove(task, cover, NOW)?.fields });

describe('while the holder is away, the task goes to', () => {
  test.each([
    ['an eligible substitute', away(['ann', 'bob']), 'bob', false],
    ['nobody, if they are not eligible', away(['ann', 'eve']), 'ann', false],
    ['a substitute whom a manager approved', away(['ann', 'eve', 'max']), 'eve', true],
    ['nobody, if that manager is the substitute', away(['ann', 'max', 'max']), 'ann', false],
    ['nobody, if the substitute has left', away(['ann', 'gone', 'max']), 'ann', false],
    ['nobody, without a substitute', away(['ann', null]), 'ann', false],
    ['the end of a chain', away(['ann', 'bob'], ['bob', 'cy']), 'cy', false],
    [
      'nobody, if a link was not approved',
      away(['ann', 'bob'], ['bob', 'eve', 'max']),
      'ann',
      false,
    ],
    [
      'nobody, if a chain leads to its own approver',
      away(['ann', 'bob', 'max'], ['bob', 'max', 'boss']),
      'ann',
      false,
    ],
    ['nobody, in a cycle', away(['ann', 'bob'], ['bob', 'cy'], ['cy', 'bob']), 'ann', false],
  ])('%s', (_, cover, holder, granted) => {
    expect(settle(anns, cover)).toMatchObject({ holder, granted, role: 'finance' });
  });

  test('nobody who is excluded, and nobody while it is locked', () => {
    const fourEyes = processTask(heldBy('ann'), { excludedUsers: ['bob'] });
    expect(coverMove(fourEyes, away(['ann', 'bob', 'max']), NOW)).toBeNull();
    expect(coverMove({ ...anns, locked: true }, away(['ann', 'bob']), NOW)).toBeNull();
  });
});

test('a task follows the chain as people return, and ends with its owner', () => {
  const withCy = settle(anns, away(['ann', 'bob'], ['bob', 'cy']));
  const withBob = settle(withCy, away(['ann', 'bob']));
  expect(withBob).toMatchObject({ holder: 'bob', coveringFor: 'ann' });
  expect(coverMove(withBob, away(['ann', 'bob']), NOW)).toBeNull();
  expect(coverMove(withBob, away(), NOW)).toMatchObject({
    fields: { holder: 'ann', coveringFor: null },
    fact: {
      type: 'reassigned',
      actor: 'system',
      detail: { from: 'bob', to: 'ann', cause: 'absence_ended' },
    },
  });
});

test('an owner who had it by an override gets it back with that override', () => {
  const covered = settle(processTask({ ...heldBy('eve'), granted: true }), away(['eve', 'bob']));
  expect(covered).toMatchObject({ holder: 'bob', granted: false });
  expect(settle(covered, away())).toMatchObject({ holder: 'eve', granted: true });
});

test('a snooze goes to the substitute with the task, and comes back with it', () => {
  const snooze = { followUpAt: '2030-03-09T08:00:00.000Z', holderSnoozed: true };
  const covered = settle({ ...anns, ...snooze }, away(['ann', 'bob']));
  expect(covered).toMatchObject({ holder: 'bob', ...snooze });
  expect(settle(covered, away())).toMatchObject({ holder: 'ann', ...snooze });
});

test('it stays with the substitute when its owner has left', () => {
  const covered = processTask({ ...heldBy('bob'), coveringFor: 'gone' });
  expect(settle(covered, away())).toMatchObject({ holder: 'bob', coveringFor: null });
});

test('a task born held by somebody away is born with the substitute', () => {
  const { task, facts } = coveredBirth(
    bornInProcess({ assignee: ['ann'] }),
    away(['ann', 'eve', 'max']),
  );
  expect(task).toMatchObject({ holder: 'eve', granted: true, coveringFor: 'ann' });
  expect(facts.map(({ type }) => type)).toEqual(['announced', 'reassigned']);
});
