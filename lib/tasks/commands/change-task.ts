import type { Change, Decision } from '@/engine/tasks/decision';
import { clock } from '@/lib/platform/basics/clock';
import { Problem } from '@/lib/platform/requests/problem';
import { insertFactOnce } from '@/lib/tasks/store/facts';
import { findTask } from '@/lib/tasks/store/find-task';
import { saveChange } from '@/lib/tasks/store/save-change';
import type { StoredTask } from '@/lib/tasks/store/task-row';

/** Reads, decides and writes. When somebody else wrote first, it decides again on what they left. */
export async function changeTask(
  id: string,
  decideOn: (task: StoredTask, now: string) => Decision | Promise<Decision>,
  save: (before: StoredTask, change: Change) => Promise<StoredTask | null> = saveChange,
): Promise<StoredTask> {
  for (;;) {
    const task = await findTask(id);
    const decision = await decideOn(task, clock.iso());
    if (decision.kind === 'unchanged') return task;
    if (decision.kind === 'refused') {
      if (decision.fact) await insertFactOnce(task, decision.fact);
      throw new Problem(decision.code, decision.detail);
    }
    const saved = await save(task, decision);
    if (saved) return saved;
  }
}
