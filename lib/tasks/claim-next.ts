import type { Actor } from '@/engine/actor';
import { mustBePerson } from '@/engine/tasks/checks';
import { decide } from '@/engine/tasks/decide';
import { clock } from '@/lib/clock';
import { query } from '@/lib/db/query';
import { transaction } from '@/lib/db/transaction';
import { Problem } from '@/lib/http/problem';
import { selectPage } from './lists/select-page';
import type { TaskHeader } from './schemas';
import { saveChange } from './store/save-change';
import type { StoredTask } from './store/task-row';
import { toHeader } from './to-header';

const RELEASE_MEMORY = '1 hour';
const CANDIDATES = 16;

function findCandidates(actor: Actor, queue: string | undefined): Promise<StoredTask[]> {
  return selectPage(
    { view: 'available', sort: 'priority', queue, limit: CANDIDATES },
    actor,
    (sql) => [
      `(t.follow_up_at IS NULL OR t.follow_up_at <= ${sql.now()})`,
      `NOT EXISTS (
      SELECT FROM facts f WHERE f.task_id = t.id AND f.type = 'released' AND f.actor = ${sql.id()}
        AND f.at > ${sql.now()} - interval '${RELEASE_MEMORY}'
    )`,
    ],
  );
}

/** Passes over the tasks that other callers are claiming, so that a crowd doesn't fight for one. */
async function lockFirstFree(candidates: StoredTask[]): Promise<StoredTask | undefined> {
  const [free] = await query<{ id: string }>(
    `SELECT id FROM tasks WHERE id = ANY ($1::int8[]) AND holder IS NULL
     ORDER BY array_position($1::int8[], id) LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED`,
    [candidates.map(({ id }) => id)],
  );
  return candidates.find(({ id }) => id === free?.id);
}

/** Rule R10. It gives up only on an empty list, never because it lost a race. */
export async function claimNext(actor: Actor, queue?: string): Promise<TaskHeader | null> {
  const refused = mustBePerson(actor);
  if (refused) throw new Problem(refused.code, refused.detail);

  for (;;) {
    const candidates = await findCandidates(actor, queue);
    const [first] = candidates;
    if (!first) return null;

    const claimed = await transaction(async () => {
      // With none free, the write waits for whoever has the first one.
      const task = (await lockFirstFree(candidates)) ?? first;
      const decision = decide(task, { type: 'claim' }, actor, clock.iso());
      if (decision.kind !== 'changed')
        throw new Error(`Task ${task.id} is listed but cannot be claimed.`);
      return saveChange(task, decision);
    });
    if (claimed) return toHeader(claimed, actor);
  }
}
