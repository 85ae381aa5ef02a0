import { SYSTEM_ID, type Actor } from '@/engine/base/actor';
import type { JsonObject } from '@/engine/base/json';
import { isEligible } from '@/engine/tasks/eligibility';
import { addMessage } from '@/lib/collaboration/cases/messages';
import { addComment } from '@/lib/collaboration/comments/add-comment';
import { db } from '@/lib/platform/db/client';
import { startInstance } from '@/lib/processes/instances/start-instance';
import { activateJobs } from '@/lib/processes/jobs/activate-jobs';
import { completeJob } from '@/lib/processes/jobs/complete-job';
import { failJob } from '@/lib/processes/jobs/fail-job';
import { publish } from '@/lib/processes/messages/publish';
import { completeTask } from '@/lib/processes/user-tasks/complete-task';
import { sendBack } from '@/lib/processes/user-tasks/send-back';
import { consultColleague } from '@/lib/tasks/commands/consult';
import { runCommand } from '@/lib/tasks/commands/run-command';
import { findTask } from '@/lib/tasks/store/find-task';
import type { StoredTask } from '@/lib/tasks/store/task-row';
import { LEAVER } from './company';
import { STEPS } from './requests';
import { actorOf } from './stage';
import { MINUTE, OFFICE_HOUR, type Timeline } from './timeline';

/** One instance's story. Without `waitsAt` it runs to its end, if there is time. */
export interface Case {
  processId: string;
  starter: string;
  businessKey: string;
  variables: JsonObject;
  /** The steps at which it still is today. */
  waitsAt?: string[];
  /** Who has taken those, where they are eligible. */
  heldBy?: string;
  /** Outputs by element id, in place of the usual ones. */
  outputs?: Record<string, JsonObject>;
  /** What its holder has written on the task. */
  comment?: string;
  /** What its holder has asked a colleague, and been told. */
  question?: { userId: string; question: string; answer?: string };
  /** What its holder and its starter have written to each other, in turns. */
  messages?: string[];
  /** It is sent back once, and then waits there. */
  sentBack?: { from: string; to: string; reason: string };
  failsWith?: string;
}

export class CasePlayer {
  private readonly seen = new Set<bigint>();
  private instanceId = '';

  constructor(
    private readonly timeline: Timeline,
    private readonly staff: Actor[],
    private readonly story: Case,
  ) {}

  async start(): Promise<void> {
    const { starter, processId, businessKey, variables } = this.story;
    this.instanceId = (
      await startInstance(await actorOf(starter), { processId, businessKey, variables })
    ).id;
    await this.planNext();
  }

  /** Most waits are shorter than the usual one, and a few are much longer. */
  private after(usualHours: number, action: () => Promise<unknown>): void {
    const { time, now } = this.timeline;
    const natural = time + usualHours * OFFICE_HOUR * 2 ** this.timeline.between(-3, 1.4);
    // A case that must have reached a certain step by today can't dawdle.
    const latest = this.story.waitsAt ? time + (now - time) / 4 : Infinity;
    this.timeline.at(Math.min(natural, latest), action);
  }

  private async planNext(): Promise<void> {
    const where = { instanceId: BigInt(this.instanceId), status: 'open' } as const;
    for (const { id } of await db().task.findMany({
      where,
      select: { id: true },
      orderBy: { id: 'asc' },
    })) {
      if (this.seen.has(id)) continue;
      this.seen.add(id);
      await this.planTask(await findTask(String(id)));
    }
    if (this.story.processId === 'purchase-order') await this.placeOrder();
  }

  private async planTask(task: StoredTask): Promise<void> {
    const { waitsAt, heldBy, outputs, sentBack } = this.story;
    const elementId = task.elementId ?? '';
    const step = STEPS[`${task.processId} ${elementId}`];
    if (!step) return;
    if (elementId === 'pay')
      await runCommand(await actorOf(SYSTEM_ID), task.id, { type: 'enqueue', queue: 'payments' });

    const eligible = this.staff.filter((person) => isEligible(task, person));
    const claim = (person: Actor): Promise<unknown> =>
      runCommand(person, task.id, { type: 'claim' });
    if (waitsAt?.includes(elementId)) {
      const holder = eligible.find(({ id }) => id === heldBy);
      if (!holder) return;
      return this.after(2, async () => {
        await claim(holder);
        this.after(1, () => this.talk(holder, task));
      });
    }

    const anybody = this.timeline.pick(eligible.filter(({ id }) => id !== LEAVER));
    const performer = eligible.find(({ id }) => id === task.holder) ?? anybody;
    const isUsual = waitsAt || this.timeline.between(0, 1) < 0.75;
    const submitted =
      outputs?.[elementId] ?? (isUsual ? step.outputs[0] : this.timeline.pick(step.outputs));
    this.after(step.waits, async () => {
      await claim(performer);
      this.after(step.waits / 5, async () => {
        if (sentBack?.from === elementId)
          return void (await sendBack(performer, task.id, sentBack));
        // The form of a correction asks for the whole claim again.
        const again = elementId === 'correct' ? this.story.variables : {};
        await completeTask(performer, task.id, { outputs: { ...again, ...submitted } });
        await this.planNext();
      });
    });
  }

  private async talk(holder: Actor, task: StoredTask): Promise<void> {
    const { starter, comment, question, messages = [] } = this.story;
    if (comment) await addComment(holder, task.id, { text: comment, mentions: [] });
    for (const [at, text] of messages.entries())
      await addMessage(at % 2 ? await actorOf(starter) : holder, this.instanceId, text);
    if (!question) return;
    const { id } = await consultColleague(holder, task.id, { ...question, share: true });
    const { userId, answer } = question;
    if (answer)
      this.after(1, async () => completeTask(await actorOf(userId), id, { outputs: { answer } }));
  }

  /** Stands in for the purchasing system. */
  private async placeOrder(): Promise<void> {
    const { waitsAt, failsWith, businessKey } = this.story;
    if (waitsAt?.includes('placeOrder') && !failsWith) return;
    const wanted = { instanceId: this.instanceId, limit: 1, leaseMs: MINUTE, waitMs: 0 };
    const [job] = (await activateJobs(wanted)).items;
    if (!job) return;

    const system = await actorOf(SYSTEM_ID);
    const { id, leaseId } = job;
    if (failsWith)
      return void (await failJob(system, id, { leaseId, message: failsWith, retries: 0 }));
    const orderNumber = businessKey.replace('ORD', 'PO');
    await completeJob(system, id, { leaseId, outputs: { orderNumber } });
    if (waitsAt?.includes('shipped')) return;
    this.after(12, async () => {
      await publish(system, 'message', { name: 'order-shipped', correlationKey: orderNumber });
      await this.planNext();
    });
  }
}
