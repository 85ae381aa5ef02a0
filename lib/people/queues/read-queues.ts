import { pick } from 'es-toolkit';
import { z } from 'zod';
import { hasAccess, type Actor } from '@/engine/base/actor';
import { db } from '@/lib/platform/db/client';
import { escapeLike } from '@/lib/platform/db/parameters';
import { readCursor, toPage, type Page } from '@/lib/platform/requests/paging';
import { Problem } from '@/lib/platform/requests/problem';
import type { ListedQueue, Queue, QueuesQuery } from './schemas';

export async function listQueues(
  actor: Actor,
  { q = '', active, limit, cursor }: QueuesQuery,
): Promise<Page<ListedQueue>> {
  const matches = { contains: escapeLike(q), mode: 'insensitive' } as const;
  const queues = await db().queue.findMany({
    where: {
      active,
      id: { gt: readCursor(cursor, z.string()) ?? '' },
      OR: [{ id: matches }, { name: matches }],
    },
    orderBy: { id: 'asc' },
    take: limit + 1,
  });
  const shown = hasAccess(actor, 'manager')
    ? queues
    : queues.map((queue) => pick(queue, ['id', 'name', 'active']));
  return toPage(shown, limit, ({ id }) => id);
}

export async function findQueue(id: string): Promise<Queue> {
  const queue = await db().queue.findUnique({ where: { id } });
  if (!queue) throw new Problem('not_found', `There is no queue ${id}. Check the id.`);
  return queue;
}

export async function queueExists(id: string | null): Promise<boolean> {
  return id !== null && (await db().queue.count({ where: { id } })) > 0;
}
