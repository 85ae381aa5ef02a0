import type { Task } from '@/engine/tasks/task';
import {
  BATCH,
  LOCK_MARK,
  MARK,
  READ_NEWLY_DUE,
  type Mark,
} from '@/lib/collaboration/store/due-tasks';
import { clock } from '@/lib/platform/basics/clock';
import { passOverFaults } from '@/lib/platform/chores/pass-over-faults';
import { query } from '@/lib/platform/db/query';
import { writeStored } from '@/lib/platform/db/stored-settings';
import { transaction } from '@/lib/platform/db/transaction';
import { AttentionFinder } from './attention';
import { notifyPeople } from './notify-people';
import type { Notice } from './plan-notifications';

/** Tells of tasks whose due date has passed since last time. True if there may be more. */
export function notifyOfDueTasks(): Promise<boolean> {
  return transaction(async () => {
    const now: Mark = { dueAt: clock.iso(), id: '0' };
    const [row] = await query<{ value: Mark }>(LOCK_MARK, [JSON.stringify(now)]);
    const from = row?.value ?? now;
    if (String(from.dueAt) > String(now.dueAt)) return false;
    const tasks = await query<Task>(READ_NEWLY_DUE, [from.dueAt, from.id, now.dueAt]);

    const finder = new AttentionFinder();
    await passOverFaults('notify-of-due-tasks', tasks, async (some) => {
      const notices: Notice[] = [];
      for (const task of some) {
        notices.push({ kind: 'due', taskId: task.id, actor: null, to: (await finder.of(task)).to });
      }
      await notifyPeople(notices);
    });

    const { dueAt, id } = tasks[BATCH - 1] ?? now;
    await writeStored(MARK, { dueAt, id });
    return tasks.length === BATCH;
  });
}
