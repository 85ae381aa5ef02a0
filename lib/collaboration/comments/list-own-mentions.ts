import type { Actor } from '@/engine/base/actor';
import { query } from '@/lib/platform/db/query';
import { MENTIONING } from '@/lib/collaboration/store/comments';
import { findVisibleTask } from '@/lib/tasks/store/find-task';
import type { Comment } from './schemas';

/**
 * Closing a task takes its data from those it was offered to. What was written to one of them is
 * still theirs to read, for as long as they may see the task; the other comments are not.
 */
export async function listOwnMentions(actor: Actor, taskId: string): Promise<{ items: Comment[] }> {
  const { task, sight } = await findVisibleTask(actor, taskId);
  if (task.status === 'open' && sight === 'header') return { items: [] };
  return { items: await query<Comment>(MENTIONING, [task.id, actor.id]) };
}
