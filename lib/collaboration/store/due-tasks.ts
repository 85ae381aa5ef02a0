import { TASK_COLUMNS } from '@/lib/tasks/store/task-row';

export const BATCH = 500;
export const MARK = 'due-notified-up-to';

/** A place in the order of due dates. It spares `tasks` a column and every task a write. */
export interface Mark {
  dueAt: string | null;
  id: string;
}

// The update changes nothing, but locks the row against other nodes.
export const LOCK_MARK = `
  INSERT INTO stored_settings AS s (name, value) VALUES ('${MARK}', $1)
  ON CONFLICT (name) DO UPDATE SET value = s.value RETURNING value`;

const DUE_AT = "coalesce(t.due_at, 'infinity')";
export const READ_NEWLY_DUE = `
  SELECT ${TASK_COLUMNS} FROM tasks t
  WHERE t.status = 'open' AND (${DUE_AT}, t.id) > ($1, $2) AND ${DUE_AT} < $3
  ORDER BY ${DUE_AT}, t.id LIMIT ${BATCH}`;
