import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { passTime } from '@/lib/testing/time';
import { db } from '@/lib/platform/db/client';
import { chores } from '@/lib/processes/queue/chores';
import { ok, refused, type Client } from '@/lib/testing/api';
import { openTasks, upload } from '@/lib/testing/models';
import { person, scoped, service } from '@/lib/testing/people';
import { poll } from './purchase-order/worker.mjs';

const GROUPS = {
  emma: ['team-leads', 'finance'],
  lee: ['team-leads', 'finance'],
  fay: ['finance'],
  hal: ['hr'],
  lou: ['legal'],
  sam: ['security'],
  pat: ['purchasing'],
};
type Name = keyof typeof GROUPS;

let admin: Client;
const people = {} as Record<Name, Client>;
const deployed: { processes: { id: string }[]; warnings: unknown[] }[] = [];

beforeAll(async () => {
  admin = await service();
  for (const [id, groups] of Object.entries(GROUPS))
    people[id as Name] = await person({ id, groups });
  await ok(admin.put('/users/emma', { manager: 'lee' }));
  for (const entry of readdirSync(import.meta.dirname, { withFileTypes: true })) {
    if (!entry.isDirectory()) continue;
    const folder = join(import.meta.dirname, entry.name);
    const names = readdirSync(folder).filter((name) => /\.(bpmn|form|dmn)$/.test(name));
    const files = Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name))]));
    deployed.push(await ok(admin.post('/deployments', upload(files))));
  }
});

type Step = (instance: { id: string }) => Promise<unknown>;

const taskAt = async (instance: { id: string }, elementId: string) =>
  (await openTasks(admin, instance)).find((task) => task.elementId === elementId) ??
  expect.fail(`No task is open at ${elementId}.`);

const does =
  (name: Name, elementId: string, outputs: object): Step =>
  async (instance) => {
    const task = await taskAt(instance, elementId);
    const claimed = await ok(people[name].command(task, 'claim'));
    expect(claimed).toMatchObject({ dueAt: expect.any(String), summary: expect.any(String) });
    await ok(people[name].command(task, 'complete', { outputs }));
  };

const mayNot =
  (name: Name, elementId: string): Step =>
  async (instance) =>
    refused(people[name].command(await taskAt(instance, elementId), 'claim'), 'not_eligible');

const daysPass =
  (days: number): Step =>
  async () => {
    passTime(days * 86_400_000);
    for (const chore of chores) await chore.run();
  };

const workerRuns: Step = async () => {
  const worker = await scoped('jobs:place-order', 'messages');
  expect(await poll((path: string, body: object) => ok(worker.post(path, body)), 0)).toBe(1);
};

const claim = { purpose: 'Train to Lyon', amount: 80, spentOn: '2030-03-04', category: 'travel' };
const leave = { kind: 'annual', firstDay: '2030-07-01', days: 10 };
const vendor = { vendor: 'Northlight', yearlyCost: 9000, service: 'Hosting', personalData: true };
const reviews = [
  does('sam', 'securityReview', { securityVerdict: 'conditions', securityNotes: 'EU only' }),
  does('fay', 'financeReview', { financeVerdict: 'clear' }),
  does('lou', 'legalReview', { legalVerdict: 'clear' }),
];
const pays = does('fay', 'pay', { paymentReference: 'T-1' });
const approves = does('lee', 'review', { decision: 'approve' });
const asksForChanges = does('lee', 'review', { decision: 'changes', reviewNote: 'Which fare?' });
const declines = does('lee', 'decide', { decision: 'decline', reason: 'Release week' });
const arrives = [workerRuns, does('emma', 'confirm', { received: true })];

/** Emma starts each run: the process, the end event that it reaches, her form, and the steps. */
const RUNS: [string, string, object, Step[]][] = [
  ['expense-approval', 'paid', claim, [mayNot('emma', 'review'), approves, pays]],
  [
    'expense-approval',
    'paid',
    claim,
    [
      asksForChanges,
      does('emma', 'correct', { ...claim, amount: 800 }),
      approves,
      mayNot('lee', 'secondApproval'),
      mayNot('emma', 'secondApproval'),
      does('fay', 'secondApproval', { secondDecision: 'approve' }),
      pays,
    ],
  ],
  [
    'expense-approval',
    'refused',
    { ...claim, amount: 501 },
    [
      approves,
      does('fay', 'secondApproval', { secondDecision: 'reject', financeNote: 'No budget' }),
    ],
  ],
  [
    'expense-approval',
    'rejected',
    claim,
    [does('lee', 'review', { decision: 'reject', reviewNote: 'Private' })],
  ],
  ['expense-approval', 'lapsed', claim, [asksForChanges, daysPass(15)]],
  [
    'leave-request',
    'granted',
    leave,
    [
      declines,
      does('emma', 'revise', { ...leave, next: 'resubmit', firstDay: '2030-07-08' }),
      does('lee', 'decide', { decision: 'approve' }),
      does('hal', 'record', { recorded: true }),
    ],
  ],
  ['leave-request', 'withdrawn', leave, [declines, does('emma', 'revise', { next: 'withdraw' })]],
  [
    'vendor-review',
    'accepted',
    vendor,
    [...reviews, does('pat', 'decide', { decision: 'accept' })],
  ],
  [
    'vendor-review',
    'declined',
    vendor,
    [...reviews, does('pat', 'decide', { decision: 'decline' })],
  ],
  ['purchase-order', 'delivered', { item: 'Paper', total: 20, category: 'supplies' }, arrives],
  [
    'purchase-order',
    'delivered',
    { item: 'Editor', total: 20, category: 'software' },
    [mayNot('lee', 'approve'), does('sam', 'approve', { decision: 'approve' }), ...arrives],
  ],
  [
    'purchase-order',
    'rejected',
    { item: 'Server', total: 5000, category: 'hardware' },
    [does('fay', 'approve', { decision: 'reject' })],
  ],
];

test('every example deploys without a warning, and has a run', () => {
  expect(deployed.flatMap(({ warnings }) => warnings)).toEqual([]);
  const ids = deployed.flatMap(({ processes }) => processes.map(({ id }) => id));
  // The payment is run by its worker, in lib/api/camunda7.
  expect(new Set([...RUNS.map(([id]) => id), 'payment'])).toEqual(new Set(ids));
});

test.each(RUNS)('%s runs to "%s"', async (processId, end, variables, steps) => {
  const instance = await ok(people.emma.post('/instances', { processId, variables }));
  for (const step of steps) await step(instance);
  expect(await ok(admin.get(`/instances/${instance.id}`))).toMatchObject({
    status: 'completed',
    endEvents: [end],
    incidents: [],
  });
});

test.each([
  ['expense-approval', { ...claim, amount: 12.5 }, 'Train to Lyon', { amount: 12.5 }],
  ['vendor-review', vendor, 'Northlight', { yearlyCost: 9000 }],
  ['leave-request', leave, 'Emma Stone, 10 days from 1 Jul 2030', { days: 10 }],
])('a task of %s has a summary and fields', async (processId, variables, summary, fields) => {
  const starter = await person({ name: 'Emma Stone' });
  const instance = await ok(starter.post('/instances', { processId, variables }));
  const task = await db().task.findFirst({ where: { instanceId: BigInt(instance.id) } });
  expect(task?.summary).toBe(summary);
  const manager = await person({ access: 'manager' });
  expect((await ok(manager.get(`/tasks/${task?.id}`))).fields).toMatchObject(fields);
});
