import { SYSTEM_ID } from '@/engine/base/actor';
import type { Cause } from '@/engine/tasks/cause';
import { fact } from '@/engine/tasks/fact';
import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import { insertFactsSql } from '@/lib/tasks/store/facts';
import { publishChange } from '@/lib/tasks/store/hints/publish';
import { TASK_COLUMNS, type StoredTask } from '@/lib/tasks/store/task-row';

const cancelSql = (which: string): string => `
  WITH cancelled AS (
    UPDATE tasks SET status = 'cancelled', closed_at = $2, locked = false, version = version + 1
    WHERE instance_id = $1 AND status = 'open' AND ${which}
    RETURNING *
  ), new_facts AS (${insertFactsSql('cancelled', '$3')})
  SELECT ${TASK_COLUMNS} FROM cancelled t`;

const CANCEL_BY_KEY = cancelSql('wait_key = ANY ($4)');
// A range over the index, which LIKE with a parameter would not be.
const CANCEL_BY_PREFIX = cancelSql("wait_key ~>=~ $4 AND wait_key ~<~ ($4 || U&'\\+10FFFF')");

/** Rule O8: the process withdraws its tasks, held and locked ones too. Runs in its transaction. */
export async function cancelProcessTasks(
  instanceId: string,
  { waitKeys, prefixes }: { waitKeys: string[]; prefixes: string[] },
  by: { actor: string | null; cause: Cause },
): Promise<void> {
  const at = clock.iso();
  const facts = JSON.stringify([fact('cancelled', { actor: by.actor ?? SYSTEM_ID, at }, by.cause)]);
  async function cancel(sql: string, value: unknown): Promise<void> {
    const tasks = await query<StoredTask>(sql, [instanceId, at, facts, value]);
    for (const task of tasks) publishChange({ ...task, status: 'open' });
  }

  if (waitKeys.length) await cancel(CANCEL_BY_KEY, waitKeys);
  for (const prefix of prefixes) await cancel(CANCEL_BY_PREFIX, prefix);
}
