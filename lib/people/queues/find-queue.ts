import { db } from '@/lib/platform/db/client';
import { Problem } from '@/lib/platform/requests/problem';
import type { Queue } from './schemas';

export async function findQueue(id: string): Promise<Queue> {
  const queue = await db().queue.findUnique({ where: { id } });
  if (!queue) throw new Problem('not_found', `There is no queue ${id}. Check the id.`);
  return queue;
}
