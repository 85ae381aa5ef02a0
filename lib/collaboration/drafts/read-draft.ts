import type { Actor } from '@/engine/base/actor';
import { findOpenedTask } from '@/lib/collaboration/cases/find-opened-task';
import { READ_DRAFT } from '@/lib/collaboration/store/drafts';
import { query } from '@/lib/platform/db/query';
import type { Draft } from './schemas';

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
