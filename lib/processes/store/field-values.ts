import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import { writeBehind } from '@/lib/platform/db/write-behind';
import type { StoredFields } from '@/lib/tasks/store/fields/stored-fields';
import { publish } from '@/lib/tasks/store/hints/publish';

/** What an open task shows of its variables. */
export interface TaskLabels {
  id: string;
  waitKey: string;
  filledName: string | null;
  summary: string | null;
  fields: StoredFields | null;
}

export const saveInstanceFields = (id: string, fields: StoredFields | null): Promise<void> =>
  writeBehind('UPDATE instances SET fields = $2 WHERE id = $1 AND fields IS DISTINCT FROM $2', [
    id,
    fields && JSON.stringify(fields),
  ]);

/** The open tasks in a scope whose wait comes after `after`, in the order of their waits. */
export const readTaskLabels = (
  instanceId: string,
  { scope, after, limit }: { scope: string; after: string; limit: number },
): Promise<TaskLabels[]> =>
  query(
    `SELECT id, wait_key AS "waitKey", filled_name AS "filledName", summary, fields FROM tasks
     WHERE instance_id = $1 AND status = 'open' AND wait_key ~>~ $2 AND wait_key ~<~ ($3 || '~')
     ORDER BY wait_key USING ~<~ LIMIT $4`,
    [instanceId, after || scope, scope, limit],
  );

const SAVE_LABELS = `
  WITH changed AS (
    UPDATE tasks t SET summary = r.summary, fields = r.fields, version = t.version + $2
    FROM jsonb_to_recordset($1) AS r (id int8, summary text, fields jsonb, "valueText" text)
    WHERE t.id = r.id AND t.id = ANY ($3) RETURNING t.id, r."valueText"
  ) UPDATE task_texts SET value_text = "valueText" FROM changed WHERE task_id = changed.id`;

/** With `isNews` each gets a new version, so that nobody decides on an amount that has changed. */
export async function saveTaskLabels(
  tasks: (TaskLabels & { valueText: string })[],
  isNews: boolean,
): Promise<void> {
  if (tasks.length === 0) return;
  const ids = tasks.map(({ id }) => id);
  await writeBehind(SAVE_LABELS, [JSON.stringify(tasks), Number(isNews), ids]);
  publish({ kind: 'changed', ids, was: null });
}

export const markLagging = (instanceId: string): Promise<void> =>
  writeBehind(
    `INSERT INTO lagging_instances (instance_id, touched_at) VALUES ($1, $2)
     ON CONFLICT (instance_id) DO UPDATE SET needs_another = lagging_instances.followed_to <> ''`,
    [instanceId, clock.now()],
  );
