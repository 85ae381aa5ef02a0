// What an item of a parallel multi-instance user task costs among 10,000, against among 100.
import { chunk, range, sum } from 'es-toolkit';
import type { Actor } from '@/engine/base/actor';
import { db } from '@/lib/platform/db/client';
import { query } from '@/lib/platform/db/query';
import { cancelInstance } from '@/lib/processes/instances/cancel-instance';
import { describeInstance } from '@/lib/processes/instances/read-instance';
import { startInstance } from '@/lib/processes/instances/start-instance';
import { workOffQueue } from '@/lib/processes/queue/work-off-queue';
import { completeTask } from '@/lib/processes/user-tasks/complete-task';
import { inDatabase } from '../servers/cluster';
import { deployModel } from '../support/fixtures';
import { progress } from '../support/measure';
import { judge, ms } from '../support/report';
import { effort } from '../support/scale';
import type { Section } from './section';

const FEW = 100;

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
  // What a request leaves queued is part of its cost.
  await workOffQueue();
  samples.push({ action, size, items, ms: performance.now() - startedAt });
  return value;
}

/** A request with all that it queues. */
async function whole<T extends { unfolding: boolean }>(request: Promise<T>): Promise<T> {
  const answer = await request;
  if (answer.unfolding) await workOffQueue();
  return answer;
}

/** Starts an instance, and gives its id with those of its tasks. */
async function create(size: number): Promise<{ id: string; tasks: string[] }> {
  const items = range(size).map((number) => ({ title: `Document ${number}`, reviewer: ann.id }));
  const body = { processId: 'reviews', variables: { items } };
  const { id } = await timed('create', size, size, () => whole(startInstance(ann, body)));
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
  await timed('cancel', size, size, () => whole(cancelInstance(ann, id)));
}

async function workThroughFew(): Promise<void> {
  await complete(FEW, (await create(FEW)).tasks);
  await createAndCancel(FEW);
}

async function measure(size: number): Promise<void> {
  await db().user.create({ data: { id: ann.id, name: ann.name, createdAt: new Date() } });
  await deployModel(MODEL);
  await workThroughFew();
  samples.length = 0;

  const many = await create(size);
  // The two sizes take turns, so that a machine whose load changes treats them alike.
  for (const [turn, tasks] of chunk(many.tasks, size / 10).entries()) {
    await workThroughFew();
    await complete(size, tasks);
    progress(`${(turn + 1) * tasks.length} of ${size} completed`);
  }
  const { status } = await describeInstance(ann, many.id);
  if (status !== 'completed') throw new Error(`The instance is still ${status}.`);
  await createAndCancel(size);
}

function msPerItem(action: Action, size: number): number {
  const own = samples.filter((sample) => sample.action === action && sample.size === size);
  return sum(own.map((sample) => sample.ms)) / sum(own.map(({ items }) => items));
}

export const multiInstance: Section = async ({ cluster }) => {
  const size = effort(10_000);
  await inDatabase(await cluster.scratch(), () => measure(size));
  for (const action of ['create', 'complete', 'cancel'] as const) {
    const [few, many] = [msPerItem(action, FEW), msPerItem(action, size)];
    const source = `${ms(many)} an item among ${size}, ${ms(few)} among 100`;
    judge(`${action} an item`, many / few, { atMost: 2 }, source);
  }
};
