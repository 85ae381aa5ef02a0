import type { Actor } from '@/engine/base/actor';
import { findOpenedTask } from '@/lib/collaboration/cases/find-opened-task';
import { query } from '@/lib/platform/db/query';
import type { Draft } from './schemas';

const READ_DRAFT = `
  SELECT d.content AS values, d.version, d.author_id AS author, u.name AS "authorName",
    d.updated_at AS "updatedAt"
  FROM drafts d JOIN users u ON u.id = d.author_id
  WHERE d.task_id = $1 AND (d.author_id = $2 OR d.handed_on)
  ORDER BY d.version DESC LIMIT 1`;

/**
 * The later of a person's own draft and one that a holder left behind. Several people can type
 * into an unheld task, so a draft is private until its author has held the task and lost it.
 */
export async function findDraft(taskId: string, userId: string): Promise<Draft | null> {
  const [found] = await query<Draft>(READ_DRAFT, [taskId, userId]);
  return found ?? null;
}

export async function readDraft(actor: Actor, taskId: string): Promise<Draft | null> {
  const task = await findOpenedTask(actor, taskId, 'draft');
  return findDraft(task.id, actor.id);
}
