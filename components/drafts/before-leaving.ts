import { uploadsFinished } from '../attachments/file-hooks';
import { postComment } from '../comments/unposted-comment';
import { saverFor } from './draft-saver';

/** Call before tasks go to somebody else. Throws if that would leave the person's work behind. */
export async function beforeLeaving(userId: string, tasks: { id: string }[]): Promise<void> {
  for (const { id } of tasks) {
    await uploadsFinished(id);
    await saverFor(userId, id).mustBeSaved();
    await postComment(userId, id);
  }
}
