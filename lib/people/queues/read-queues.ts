import { pick } from 'es-toolkit';
import { z } from 'zod';
import { hasAccess, type Actor } from '@/engine/base/actor';
import { db } from '@/lib/platform/db/client';
import { escapeLike } from '@/lib/platform/db/parameters';
import { readCursor, toPage, type Page } from '@/lib/platform/requests/paging';
import type { ListedQueue, QueuesQuery } from './schemas';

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
