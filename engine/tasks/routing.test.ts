import { describe, expect, test } from 'vitest';
import { isOfferedTo, routingLabel } from './audience';
import { createStandalone } from './create';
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
  standaloneTask,
  THEN,
  when,
} from './testing/given';

const inQueue = { queue: 'desk', queuedAt: THEN };
const full = standaloneTask({ ...heldBy('ann'), ...inQueue, role: 'finance' });
const after = (task, command, who = max) => changed(when(task, who, command)).task;

test.each([
  [{}, 'unrouted'],
  [heldBy('ann'), 'held'],
  [{ role: 'r' }, 'offered'],
  [{ role: 'r', ...heldBy('ann') }, 'offered_claimed'],
  [inQueue, 'queued_waiting'],
  [{ ...inQueue, ...heldBy('ann') }, 'queued_claimed'],
  [{ ...inQueue, role: 'r' }, 'queued_offered_waiting'],
  [{ ...inQueue, role: 'r', ...heldBy('ann') }, 'queued_offered_claimed'],
  [{ instanceId: '1' }, 'offered'],
  [{ instanceId: '1', ...heldBy('ann') }, 'offered_claimed'],
])('the label of %j is %s', (fields, label) =>
  expect(routingLabel(standaloneTask(fields))).toBe(label),
);

test('a queue beats a role, and neither beats the model', () => {
  const clerk = { ...eve, queues: ['desk'] };
  expect([isOfferedTo(full, clerk), isOfferedTo(full, bob)]).toEqual([true, false]);
  expect(isOfferedTo(processTask(inQueue), clerk)).toBe(false);
  expect(isOfferedTo(processTask({ role: 'legal' }), bob)).toBe(false);
});

test('R2 a new task is stamped, and its holder and queue must exist', () => {
  const create = (found) =>
    createStandalone({ name: 'Call', holder: 'ann', queue: 'desk' }, found, {
      actor: 'cy',
      at: NOW,
    });
  expect(create({ holder: ann, queueExists: true })).toMatchObject({
    task: { assignedBy: 'cy', assignedAt: NOW, queuedAt: NOW },
  });
  expect(create({ holder: null, queueExists: true })).toMatchObject({ code: 'unknown_user' });
  expect(create({ holder: ann, queueExists: false })).toMatchObject({ code: 'unknown_queue' });
});

test('R3 a new holder clears the role, no holder keeps it, and the queue stays', () => {
  expect(after(full, reassignTo(bob))).toMatchObject({
    holder: 'bob',
    assignedBy: 'max',
    role: null,
    ...inQueue,
  });
  expect(after(full, reassignTo(null))).toMatchObject({
    holder: null,
    role: 'finance',
    ...inQueue,
  });
});

test('R4 an offer clears the holder, and removing it does not', () => {
  expect(after(full, { type: 'offer', role: 'finance' })).toMatchObject({
    holder: null,
    assignedAt: null,
    ...inQueue,
  });
  expect(after(full, { type: 'offer', role: null })).toMatchObject({ holder: 'ann', role: null });
});

test('R5 a new queue is joined at the back, and must exist', () => {
  const enqueue = (queue, queueExists) => ({ type: 'enqueue', queue, queueExists }) as const;
  expect(after(full, enqueue('post', true))).toMatchObject({
    queue: 'post',
    queuedAt: NOW,
    holder: 'ann',
    role: 'finance',
  });
  expect(after(full, enqueue(null, false))).toMatchObject({ queue: null, queuedAt: null });
  expect(outcome(when(full, max, enqueue('post', false)))).toBe('unknown_queue');
});

test.each([
  reassignTo(null),
  { type: 'offer', role: 'finance' },
  { type: 'enqueue', queue: 'desk', queueExists: true },
])('R6 a satisfied $type changes nothing, even when locked or closed', (command) => {
  for (const state of [{ locked: true }, { status: 'cancelled' }]) {
    const task = standaloneTask({ ...inQueue, role: 'finance', ...state });
    expect([outcome(when(task, max, command)), outcome(when(task, eve, command))]).toEqual([
      'unchanged',
      'forbidden',
    ]);
  }
});

describe('R7 a locked task', () => {
  const locked = after(full, { type: 'update', edits: { locked: true } });

  test.each([
    [ann, { type: 'claim' }],
    [ann, { type: 'release' }],
    [ann, { type: 'complete' }],
    [max, reassignTo(bob)],
    [max, { type: 'offer', role: 'legal' }],
    [max, { type: 'enqueue', queue: null }],
    [max, { type: 'update', edits: { priority: 1 } }],
  ])('refuses command %#', (who, command) =>
    expect(outcome(when(locked, who, command))).toBe('task_locked'),
  );

  test('is unlocked by a manager or by closing, and not by its creator', () => {
    const unlock = { type: 'update', edits: { locked: false } } as const;
    expect([after(locked, unlock).locked, after(locked, { type: 'cancel' }).locked]).toEqual([
      false,
      false,
    ]);
    expect(outcome(when(locked, actor('cy'), unlock))).toBe('forbidden');
  });
});

test('R8 a standalone task comes back with its routing, and a process task refuses both', () => {
  expect(after(after(full, { type: 'cancel' }), { type: 'reopen' })).toEqual({
    ...full,
    version: 3,
  });
  expect(outcome(when(full, max, { type: 'reopen' }))).toBe('task_open');
  expect(outcome(when(processTask(), max, { type: 'cancel' }))).toBe('process_task');
  expect(outcome(when(processTask({ status: 'completed' }), max, { type: 'reopen' }))).toBe(
    'process_task',
  );
});

describe('R10 snoozing', () => {
  const snooze = { type: 'update', edits: { followUpAt: '2031-01-01T00:00:00.000Z' } } as const;

  test("a holder's snooze ends with their hold, and a manager's stays", () => {
    expect(after(after(full, snooze, ann), reassignTo(bob)).followUpAt).toBeNull();
    expect(after(after(full, snooze), reassignTo(bob)).followUpAt).toBe(snooze.edits.followUpAt);
  });

  test('a holder may edit nothing else, and an edit to the same value is no change', () => {
    expect(outcome(when(full, ann, { type: 'update', edits: { priority: 99 } }))).toBe('forbidden');
    expect(outcome(when(full, max, { type: 'update', edits: { priority: 50 } }))).toBe('unchanged');
  });
});
