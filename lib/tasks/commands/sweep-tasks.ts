import { chunk } from 'es-toolkit';
import type { Decision } from '@/engine/tasks/decision';
import type { Task } from '@/engine/tasks/task';
import { passOverFaults, restingIds } from '@/lib/platform/chores/pass-over-faults';
import { query } from '@/lib/platform/db/query';
import { findTasks } from '@/lib/tasks/store/find-task';
import { lockFreeTasks } from '@/lib/tasks/store/lock-tasks';
import { saveChange } from '@/lib/tasks/store/save-change';

const BATCH = 500;

/**
 * Makes an automatic move on each task whose id a statement selects. A task that somebody changes
 * meanwhile, another node included, is left for the next sweep.
 */
export async function sweepTasks(
  chore: string,
  selectIds: string,
  values: unknown[],
  prepare: (batch: Task[]) => Promise<(task: Task) => Decision>,
): Promise<void> {
  const resting = new Set(restingIds(chore));
  const rows = (await query<{ id: string }>(selectIds, values)).filter(
    ({ id }) => !resting.has(id),
  );
  for (const batch of chunk(rows, BATCH)) {
    const tasks = await findTasks(await lockFreeTasks(batch.map(({ id }) => id)));
    await passOverFaults(chore, tasks, async (some) => {
      const decideOn = await prepare(some);
      for (const task of some) {
        const decision = decideOn(task);
        if (decision.kind === 'changed') await saveChange(task, decision);
      }
    });
  }
}
