import { compact, uniq } from 'es-toolkit';
import { coverMove } from '@/engine/tasks/automatic/cover';
import { change, UNCHANGED } from '@/engine/tasks/decision';
import { clock } from '@/lib/platform/basics/clock';
import type { Chore } from '@/lib/platform/chores/chore';
import { sweepTasks } from '@/lib/tasks/commands/sweep-tasks';
import { loadCover } from '@/lib/people/store/load-cover';
import { UNSETTLED } from '@/lib/tasks/store/absences';

/** Moves the tasks of those who are away, and gives them back to those who have returned. */
export async function applyCover(): Promise<void> {
  const now = clock.iso();
  await sweepTasks('cover-absences', UNSETTLED, [now], async (tasks) => {
    const cover = await loadCover(
      uniq(compact(tasks.map((task) => task.coveringFor ?? task.holder))),
      now,
    );
    return (task) => {
      const move = coverMove(task, cover, now);
      return move ? change(task, move.fields, move.fact) : UNCHANGED;
    };
  });
}

export const chores: Chore[] = [{ name: 'cover-absences', everyMs: 10_000, run: applyCover }];
