import type { Actor } from '@/engine/base/actor';
import { changeDirectory } from '@/lib/people/store/change-directory';
import { invalidField } from '@/lib/platform/requests/problem';
import { queueExists } from './queue-exists';
import { saveQueue } from './change-queues';
import type { Queue, QueueBody } from './schemas';

/** Unlike saving, it never overwrites. */
export function createQueue(actor: Actor, id: string, fields: QueueBody): Promise<Queue> {
  return changeDirectory(async () => {
    if (await queueExists(id)) throw invalidField('id', `"${id}" is taken. Choose another id.`);
    return saveQueue(actor, id, fields);
  });
}
