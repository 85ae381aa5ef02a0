import { returnUntouched, type Idleness } from '@/engine/tasks/automatic/return-untouched';
import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import { saveChange } from '@/lib/tasks/store/save-change';
import { TASK_COLUMNS, type StoredTask } from '@/lib/tasks/store/task-row';
import { readCalendar } from '@/lib/people/calendar/calendar';

// A snooze counts as a touch at the moment that it ends. Working time never runs ahead of the
// clock, so the clock can rule most tasks out here.
const FIND_UNTOUCHED = `
  SELECT ${TASK_COLUMNS}, touched.at AS "touchedAt", q.return_after_minutes AS "returnAfterMinutes"
  FROM queues q
  JOIN tasks t ON t.queue = q.id AND t.status = 'open' AND t.holder IS NOT NULL AND NOT t.locked
    AND t.assigned_at <= $1::timestamptz - make_interval(mins => q.return_after_minutes),
  LATERAL (
    SELECT greatest(
      t.assigned_at,
      t.follow_up_at,
      (SELECT max(f.at) FROM facts f WHERE f.task_id = t.id AND f.actor = t.holder),
      (SELECT max(d.updated_at) FROM drafts d WHERE d.task_id = t.id),
      (SELECT max(c.created_at) FROM comments c WHERE c.task_id = t.id)
    ) AS at
  ) touched
  WHERE q.return_after_minutes IS NOT NULL AND touched.at <= $1::timestamptz - make_interval(mins => q.return_after_minutes)`;

export async function returnUntouchedTasks(): Promise<void> {
  const now = clock.iso();
  const calendar = await readCalendar();
  for (const task of await query<StoredTask & Idleness>(FIND_UNTOUCHED, [now])) {
    const decision = returnUntouched(task, task, calendar, now);
    if (decision.kind === 'changed') await saveChange(task, decision);
  }
}
