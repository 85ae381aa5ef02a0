import type { Actor } from '@/engine/base/actor';
import { query } from '@/lib/platform/db/query';
import { findVisibleTask } from '@/lib/tasks/store/find-visible-task';
import { COMMENTS } from '@/lib/collaboration/store/comments';
import type { Comment } from './schemas';

const MENTIONING = `
  SELECT ${COMMENTS.columns} FROM comments c
  WHERE c.task_id = $1 AND $2 = ANY (c.mentions) ORDER BY c.id DESC LIMIT 200`;

/**
 * Closing a task takes its data from those it was offered to. What was written to one of them is
 * still theirs to read, for as long as they may see the task; the other comments are not.
 */
export async function listOwnMentions(actor: Actor, taskId: string): Promise<{ items: Comment[] }> {
  const { task, sight } = await findVisibleTask(actor, taskId);
  if (task.status === 'open' && sight === 'header') return { items: [] };
  return { items: await query<Comment>(MENTIONING, [task.id, actor.id]) };
}
