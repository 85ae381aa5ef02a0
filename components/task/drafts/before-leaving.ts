import type { TaskHeader } from '@/lib/tasks/store/schemas';
import { uploadsFinished } from '@/components/task/attachments/file-hooks';
import { postComment } from '@/components/task/comments/unposted-comment';
import { saverFor } from './draft-saver';

/** Call before a person's tasks go to somebody else. Throws if that would leave the person's work behind. */
export async function beforeLeaving(
  userId: string,
  tasks: Pick<TaskHeader, 'id' | 'holder'>[],
): Promise<void> {
  for (const { id } of tasks.filter(({ holder }) => holder === userId)) {
    await uploadsFinished(id);
    await saverFor(userId, id).mustBeSaved();
    await postComment(userId, id);
  }
}
