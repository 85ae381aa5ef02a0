import { db } from '@/lib/platform/db/client';

export async function queueExists(id: string | null): Promise<boolean> {
  return id !== null && (await db().queue.count({ where: { id } })) > 0;
}
