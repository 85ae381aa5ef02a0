import { describe, expect, test } from 'vitest';
import { abilitiesOf } from './commands/abilities';
import { decideClaimAndComplete } from './commands/decide';
import { sightOf } from './permissions';
import {
  actor,
  ann,
  bob,
  changed,
  eve,
  heldBy,
  max,
  NOW,
  outcome,
  processTask,
  reassignTo,
  robot,
  standaloneTask,
  THEN,
  when,
} from './testing/given';

const unheld = processTask();
const anns = processTask(heldBy('ann'));
const done = processTask({ ...heldBy('ann'), status: 'completed', completedBy: 'ann' });
const movedOn = { ...ann, groups: [] };

describe('O1 what opening shows', () => {
  test.each([
    ['the holder', anns, ann, 'data'],
    ['a colleague, while it is held', anns, bob, 'data'],
    ['a holder who is no longer eligible', anns, movedOn, 'nothing'],
    ['an outsider', anns, eve, 'nothing'],
    ['a manager', anns, max, 'header'],
    [
      'a service, even when nobody is named',
      processTask({}, {}),
      { ...robot, access: 'worker' },
      'header',
    ],
    ['the creator', standaloneTask(), actor('cy'), 'data'],
    ['the performer, afterwards', done, movedOn, 'data'],
    ['a colleague, afterwards', done, bob, 'header'],
    ['a manager, afterwards', done, max, 'header'],
    ['an admin, afterwards', done, robot, 'audited'],
  ])('%s', (_, task, who, sight) => expect(sightOf(task, who)).toBe(sight));
});

describe('O2 claiming', () => {
  test('stamps the claimant and writes one fact', () => {
    const { task, facts } = changed(when(unheld, ann, { type: 'claim' }));
    expect(task).toMatchObject({ holder: 'ann', assignedBy: 'ann', assignedAt: NOW, version: 2 });
    expect(facts).toEqual([{ type: 'claimed', actor: 'ann', at: NOW, detail: {} }]);
  });

  test.each([
    ['service_cannot_hold', standaloneTask(), robot, 1],
    ['not_routed', standaloneTask(), eve, 1],
    ['not_eligible', done, eve, 1],
    ['not_eligible', anns, movedOn, 1],
    ['task_closed', done, bob, 9],
    ['task_locked', { ...anns, locked: true }, bob, 9],
    ['stale_version', anns, bob, 9],
    ['already_held', anns, bob, 1],
    ['unchanged', anns, ann, 1],
  ])('checks in order: %s', (code, task, who, version) => {
    expect(outcome(when(task, who, { type: 'claim', version }))).toBe(code);
  });
});

describe('O3 releasing', () => {
  test("keeps the task's place, and ends the holder's grant and snooze", () => {
    const place = { role: 'finance', queue: 'desk', queuedAt: THEN };
    const held = { ...anns, ...place, granted: true, followUpAt: NOW, holderSnoozed: true };
    expect(changed(when(held, movedOn, { type: 'release' })).task).toMatchObject({
      ...place,
      holder: null,
      assignedBy: null,
      assignedAt: null,
      granted: false,
      followUpAt: null,
    });
  });

  test.each([
    [bob, 'not_holder'],
    [eve, 'not_eligible'],
    [robot, 'service_cannot_hold'],
    [movedOn, 'changed'],
  ])('by $id', (who, code) => expect(outcome(when(anns, who, { type: 'release' }))).toBe(code));
});

describe('O4 completing', () => {
  test.each([
    [anns, eve, 'not_eligible'],
    [unheld, ann, 'unclaimed'],
    [anns, bob, 'not_holder'],
  ])('records refusal %#', (task, who, code) => {
    expect(when(task, who, { type: 'complete' })).toMatchObject({
      code,
      fact: { type: 'refused', detail: { code } },
    });
  });

  test('records the performer, once', () => {
    const { task } = changed(when(anns, ann, { type: 'complete' }));
    expect(task).toMatchObject({
      status: 'completed',
      completedBy: 'ann',
      closedAt: NOW,
      holder: 'ann',
    });
    expect(outcome(when(task, ann, { type: 'complete' }))).toBe('task_closed');
  });

  test('can claim in the same change', () => {
    const types = (task) =>
      changed(decideClaimAndComplete(task, undefined, ann, NOW)).facts.map(({ type }) => type);
    expect([types(unheld), types(anns)]).toEqual([['claimed', 'completed'], ['completed']]);
    expect(outcome(decideClaimAndComplete(anns, undefined, bob, NOW))).toBe('already_held');
  });
});

describe('O5, O6 reassigning', () => {
  const fourEyes = processTask({}, { candidateGroups: ['finance'], excludedUsers: ['bob'] });
  const escalated = { ...anns, escalatedAt: THEN, escalateTo: 'leads' };
  const lead = actor('lea', { groups: ['leads'] });

  test.each([
    ['a manager', anns, max, reassignTo(bob), 'changed'],
    ['the holder', anns, ann, reassignTo(bob), 'changed'],
    ['the creator', standaloneTask(), actor('cy'), reassignTo(eve), 'changed'],
    ['the group that it was escalated to', escalated, lead, reassignTo(bob), 'changed'],
    [
      'that group, too early',
      { ...escalated, escalatedAt: null },
      lead,
      reassignTo(bob),
      'forbidden',
    ],
    ['a colleague', anns, bob, reassignTo(bob), 'forbidden'],
    ['to somebody inactive', anns, max, reassignTo({ ...bob, active: false }), 'unknown_user'],
    ['to a service', standaloneTask(), max, reassignTo(robot), 'unknown_user'],
    ['to an outsider', anns, max, reassignTo(eve), 'nominee_not_eligible'],
    ["a worker's override", anns, ann, reassignTo(eve, 'Please'), 'forbidden'],
    ['an override for oneself', anns, max, reassignTo(max, 'Mine'), 'forbidden'],
    [
      'an override of an exclusion',
      fourEyes,
      max,
      reassignTo(bob, 'Urgent'),
      'nominee_not_eligible',
    ],
    [
      'an override for a holder who moved on',
      anns,
      max,
      reassignTo(movedOn, 'Finish it'),
      'changed',
    ],
  ])('%s', (_, task, who, command, code) => expect(outcome(when(task, who, command))).toBe(code));

  test('a grant lasts as long as they hold the task', () => {
    const { task, facts } = changed(when(anns, max, reassignTo(eve, 'Ann is ill')));
    expect(facts[0]).toMatchObject({
      actor: 'max',
      detail: { from: 'ann', to: 'eve', reason: 'Ann is ill' },
    });
    expect(outcome(when(task, eve, { type: 'complete' }))).toBe('changed');
    const released = changed(when(task, eve, { type: 'release' })).task;
    expect(outcome(when(released, eve, { type: 'claim' }))).toBe('not_eligible');
  });
});

test('the abilities are the commands that would be accepted', () => {
  const able = (task, who) =>
    Object.entries(abilitiesOf(task, who, NOW))
      .filter(([, can]) => can)
      .map(([name]) => name);
  expect(able(unheld, ann)).toEqual(['claim']);
  expect(able(anns, ann)).toEqual(['release', 'complete', 'reassign', 'snooze']);
  expect(able(anns, max)).toEqual(['reassign', 'override', 'route', 'edit', 'lock']);
  expect(able(standaloneTask({ locked: true }), max)).toEqual(['lock', 'cancel']);
  expect(able(standaloneTask({ status: 'cancelled' }), max)).toEqual(['reopen']);
});
