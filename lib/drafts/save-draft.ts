import type { Actor } from '@/engine/actor';
import { mustBeOpen, mustBePerson, notEligible, notHolder } from '@/engine/tasks/checks';
import { holds, mayWorkOn } from '@/engine/tasks/permissions';
import { throwIfRefused } from '@/lib/cases/find-opened-task';
import { clock } from '@/lib/clock';
import { query } from '@/lib/db/query';
import { Problem } from '@/lib/http/problem';
import { findTask } from '@/lib/tasks/store/find-task';
import type { DraftBody } from './schemas';

// FOR SHARE waits for a command under way, so that no draft slips in behind the task's closing.
const SAVE_DRAFT = `
  WITH task AS (SELECT id, holder FROM tasks WHERE id = $1 AND version = $2 FOR SHARE),
  superseded AS (
    DELETE FROM drafts d USING task
    WHERE d.task_id = task.id AND task.holder = $3 AND d.handed_on AND d.author_id <> $3
  )
  INSERT INTO drafts AS d (task_id, author_id, content, handed_on, updated_at)
  SELECT id, $3, $4, false, $5 FROM task
  ON CONFLICT (task_id, author_id) DO UPDATE
    SET content = $4, updated_at = $5, handed_on = d.handed_on AND (SELECT holder IS NULL FROM task)
  RETURNING task_id`;

/** For the task's holder or, while it has none, anybody who could claim it. */
export async function saveDraft(actor: Actor, taskId: string, body: DraftBody): Promise<void> {
  const { values, author = actor.id } = body;
  if (author !== actor.id) {
    throw new Problem('unauthenticated', `${author} typed this. Sign in as them to save it.`);
  }
  const task = await findTask(taskId);
  throwIfRefused(
    mustBePerson(actor) ??
      (mayWorkOn(task, actor) ? null : notEligible(task, actor)) ??
      mustBeOpen(task) ??
      (task.holder === null || holds(task, actor) ? null : notHolder(task)),
  );
  const row = [task.id, task.version, actor.id, JSON.stringify(values), clock.now()];
  const saved = await query(SAVE_DRAFT, row);
  if (!saved.length) await saveDraft(actor, taskId, body);
}
