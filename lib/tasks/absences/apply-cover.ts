import { compact, uniq } from 'es-toolkit';
import { coverMove } from '@/engine/tasks/automatic/cover';
import { change, UNCHANGED } from '@/engine/tasks/decision';
import { clock } from '@/lib/platform/basics/clock';
import { absentSql } from '@/lib/people/store/load-workforce';
import { sweepTasks } from '@/lib/tasks/commands/sweep-tasks';
import { loadCover } from '@/lib/people/store/load-cover';

/** Leaves out the usual case: a task that is with the substitute, who is here. */
const UNSETTLED = `
  SELECT id FROM tasks WHERE status = 'open' AND holder = ANY (ARRAY(${absentSql('$1')}))
  UNION SELECT id FROM tasks
  WHERE status = 'open' AND covering_for IS NOT NULL AND (covering_for, holder) NOT IN (
    SELECT user_id, substitute FROM absences WHERE starts_at <= $1 AND ends_at > $1 AND substitute IS NOT NULL
  )`;

/** Moves the tasks of those who are away, and gives them back to those who have returned. */
export async function applyCover(): Promise<void> {
  const now = clock.iso();
  await sweepTasks(UNSETTLED, [now], async (tasks) => {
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
