import type { Fact } from '@/engine/tasks/fact';
import { writeBehind } from '@/lib/platform/db/write-behind';
import { insertFactsSql, withTokens } from '@/lib/tasks/store/facts';

// A task's version stays, so that its holder's next command is not refused as stale.
const OPEN_TASKS = "instance_id = $1 AND status = 'open'";

const TELL_TASKS = insertFactsSql(`(SELECT id, version FROM tasks WHERE ${OPEN_TASKS})`, '$2');

const rename = (table: string, rows = 'instance_id = $1', also = ''): string =>
  `UPDATE ${table} SET element_id = $2::jsonb ->> element_id ${also} WHERE ${rows} AND $2::jsonb ? element_id`;

const RENAME = `WITH timers AS (${rename('timers')}), jobs AS (${rename('jobs')}),
    subscriptions AS (${rename('subscriptions')}),
    incidents AS (${rename('incidents', undefined, ', digest = NULL')})
  ${rename('tasks', OPEN_TASKS)}`;

/** Takes an instance's waits to another version. Call it before the step's own effects are written. */
export async function saveMigration(
  id: string,
  renamed: Record<string, string>,
  fact: Fact,
): Promise<void> {
  await writeBehind(TELL_TASKS, [id, JSON.stringify(withTokens([fact]))]);
  if (Object.keys(renamed).length > 0) await writeBehind(RENAME, [id, JSON.stringify(renamed)]);
}
