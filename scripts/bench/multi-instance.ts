// What an item of a parallel multi-instance user task costs among 10,000, against among 100.
// It runs on a throwaway database: on the server at TEST_DATABASE_URL, else an embedded one.
import { chunk, range, round, sum } from 'es-toolkit';
import type { Actor } from '@/engine/actor';
import { db } from '@/lib/db/client';
import { query } from '@/lib/db/query';
import { removeDatabase, resetDatabase } from '@/lib/db/testing/test-database';
import { deploy } from '@/lib/deployments/deploy';
import { cancelInstance } from '@/lib/instances/cancel-instance';
import { describeInstance } from '@/lib/instances/read-instance';
import { startInstance } from '@/lib/instances/start-instance';
import { completeTask } from '@/lib/tasks/complete-task';

const [FEW, MANY] = [100, 10_000];
const TARGET = 2;

const MODEL = `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"
    xmlns:z="http://camunda.org/schema/zeebe/1.0">
  <process id="reviews" isExecutable="true">
    <startEvent id="start"/>
    <sequenceFlow id="begin" sourceRef="start" targetRef="review"/>
    <userTask id="review">
      <extensionElements><z:assignmentDefinition assignee="=item.reviewer"/></extensionElements>
      <multiInstanceLoopCharacteristics><extensionElements>
        <z:loopCharacteristics inputCollection="=items" inputElement="item"
          outputCollection="verdicts" outputElement="=verdict"/>
      </extensionElements></multiInstanceLoopCharacteristics>
    </userTask>
  </process>
</definitions>`;

const ann: Actor = {
  id: 'ann',
  kind: 'person',
  name: 'Ann',
  access: 'manager',
  active: true,
  groups: [],
  queues: [],
};

type Action = 'create' | 'complete' | 'cancel';
const samples: { action: Action; size: number; ms: number; items: number }[] = [];

async function timed<T>(
  action: Action,
  size: number,
  items: number,
  work: () => Promise<T>,
): Promise<T> {
  const startedAt = performance.now();
  const value = await work();
  samples.push({ action, size, items, ms: performance.now() - startedAt });
  return value;
}

/** Starts an instance, and gives its id with those of its tasks. */
async function create(size: number): Promise<{ id: string; tasks: string[] }> {
  const items = range(size).map((number) => ({ title: `Document ${number}`, reviewer: ann.id }));
  const body = { processId: 'reviews', variables: { items } };
  const { id } = await timed('create', size, size, () => startInstance(ann, body));
  const tasks = await query<{ id: string }>('SELECT id FROM tasks WHERE instance_id = $1', [id]);
  if (tasks.length !== size) throw new Error(`${size} items made ${tasks.length} tasks.`);
  return { id, tasks: tasks.map((task) => task.id) };
}

const complete = (size: number, tasks: string[]): Promise<void> =>
  timed('complete', size, tasks.length, async () => {
    for (const id of tasks) await completeTask(ann, id, { outputs: { verdict: 'fine' } });
  });

async function createAndCancel(size: number): Promise<void> {
  const { id } = await create(size);
  await timed('cancel', size, size, () => cancelInstance(ann, id));
}

async function workThroughFew(): Promise<void> {
  await complete(FEW, (await create(FEW)).tasks);
  await createAndCancel(FEW);
}

async function measure(): Promise<void> {
  await db().user.create({ data: { id: ann.id, name: ann.name, createdAt: new Date() } });
  await deploy(ann, [{ name: 'reviews.bpmn', bytes: new TextEncoder().encode(MODEL) }]);
  await workThroughFew();
  samples.length = 0;

  const many = await create(MANY);
  // The two sizes take turns, so that a machine whose load changes treats them alike.
  for (const [turn, tasks] of chunk(many.tasks, MANY / 10).entries()) {
    await workThroughFew();
    await complete(MANY, tasks);
    console.error(`${(turn + 1) * tasks.length} of ${MANY} completed`);
  }
  const { status } = await describeInstance(ann, many.id);
  if (status !== 'completed') throw new Error(`The instance is still ${status}.`);
  await createAndCancel(MANY);
}

function msPerItem(action: Action, size: number): number {
  const own = samples.filter((sample) => sample.action === action && sample.size === size);
  return sum(own.map(({ ms }) => ms)) / sum(own.map(({ items }) => items));
}

await resetDatabase();
await measure().finally(removeDatabase);

const results = (['create', 'complete', 'cancel'] as const).map((action) => {
  const [few, many] = [msPerItem(action, FEW), msPerItem(action, MANY)];
  return {
    action,
    msAmongFew: round(few, 3),
    msAmongMany: round(many, 3),
    ratio: round(many / few, 2),
  };
});
console.table(results);
if (results.some(({ ratio }) => ratio > TARGET)) process.exitCode = 1;
