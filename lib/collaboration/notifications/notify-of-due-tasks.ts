import type { Task } from '@/engine/tasks/task';
import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import { transaction } from '@/lib/platform/db/transaction';
import { TASK_COLUMNS } from '@/lib/tasks/store/task-row';
import { AttentionFinder } from './attention';
import { notifyPeople } from './notify-people';
import type { Notice } from './plan-notifications';

const BATCH = 500;
const MARK = 'due-notified-up-to';

/** A place in the order of due dates. It spares `tasks` a column and every task a write. */
interface Mark {
  dueAt: string | null;
  id: string;
}

// The update changes nothing, but locks the row against other nodes.
const LOCK_MARK = `
  INSERT INTO stored_settings AS s (name, value) VALUES ('${MARK}', $1)
  ON CONFLICT (name) DO UPDATE SET value = s.value RETURNING value`;

const DUE_AT = "coalesce(t.due_at, 'infinity')";
const READ_NEWLY_DUE = `
  SELECT ${TASK_COLUMNS} FROM tasks t
  WHERE t.status = 'open' AND (${DUE_AT}, t.id) > ($1, $2) AND ${DUE_AT} < $3
  ORDER BY ${DUE_AT}, t.id LIMIT ${BATCH}`;

/** Tells of tasks whose due date has passed since last time. True if there may be more. */
export function notifyOfDueTasks(): Promise<boolean> {
  return transaction(async () => {
    const now: Mark = { dueAt: clock.iso(), id: '0' };
    const [row] = await query<{ value: Mark }>(LOCK_MARK, [JSON.stringify(now)]);
    const from = row?.value ?? now;
    if (String(from.dueAt) > String(now.dueAt)) return false;
    const tasks = await query<Task>(READ_NEWLY_DUE, [from.dueAt, from.id, now.dueAt]);

    const finder = new AttentionFinder();
    const notices: Notice[] = [];
    for (const task of tasks) {
      notices.push({ kind: 'due', taskId: task.id, actor: null, to: (await finder.of(task)).to });
    }
    await notifyPeople(notices);

    const { dueAt, id } = tasks[BATCH - 1] ?? now;
    await query(`UPDATE stored_settings SET value = $1 WHERE name = '${MARK}'`, [
      JSON.stringify({ dueAt, id }),
    ]);
    return tasks.length === BATCH;
  });
}
