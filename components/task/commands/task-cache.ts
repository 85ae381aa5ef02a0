import type { InfiniteData, QueryClient, QueryKey } from '@tanstack/react-query';
import type { OpenedTask, TaskCounts, TaskHeader } from '@/lib/tasks/store/schemas';
import { apiKey } from '@/components/client/api/use-api-query';
import type { Me } from '@/components/client/api/use-me';
import type { ListPage } from '@/components/client/api/use-paged-list';

const CLAIMABLE_VIEWS = ['offered', 'queued', 'available'];
const HELD_VIEWS = ['mine', 'snoozed'];

const taskKey = (id: string): QueryKey => apiKey(`/tasks/${id}`);

function dropFromLists(client: QueryClient, id: string, views: string[]): void {
  for (const view of views) {
    client.setQueriesData<InfiniteData<ListPage<TaskHeader>>>(
      { queryKey: ['tasks', { paged: true, query: { view } }] },
      (list) =>
        list && {
          ...list,
          pages: list.pages.map((page) => ({
            ...page,
            items: page.items.filter((task) => task.id !== id),
          })),
        },
    );
  }
}

function moveCount(counts: TaskCounts, queueId: string | null, toMine: number): TaskCounts {
  const add = (count: number, change: number): number =>
    count < counts.cap ? Math.max(0, count + change) : count;
  return {
    ...counts,
    mine: add(counts.mine, toMine),
    offered: add(counts.offered, queueId === null ? -toMine : 0),
    queues: counts.queues.map((queue) =>
      queue.id === queueId ? { ...queue, count: add(queue.count, -toMine) } : queue,
    ),
  };
}

/** Shows a claim (with `holder`) or a release before the server has answered. Gives the undo. */
export function predictHolder(
  client: QueryClient,
  task: TaskHeader,
  holder: Me | null,
): () => void {
  const held = holder !== null;
  const before = client.getQueriesData({ queryKey: ['tasks'], type: 'active' });
  client.setQueryData<OpenedTask>(
    taskKey(task.id),
    (opened) =>
      opened && {
        ...opened,
        holder: holder?.id ?? null,
        holderName: holder?.name ?? null,
        can: {
          ...opened.can,
          claim: !held,
          release: held,
          complete: held,
          snooze: held,
          reassign: held || opened.can.route,
        },
      },
  );
  client.setQueryData<TaskCounts>(
    apiKey('/tasks/counts'),
    (counts) => counts && moveCount(counts, task.queue, held ? 1 : -1),
  );
  dropFromLists(client, task.id, held ? CLAIMABLE_VIEWS : HELD_VIEWS);
  return () => before.forEach(([key, data]) => client.setQueryData(key, data));
}

/** Takes a completed task off the lists at once, so that it is never the one opened next. */
export function forgetTask(client: QueryClient, id: string): void {
  dropFromLists(client, id, [...CLAIMABLE_VIEWS, ...HELD_VIEWS]);
}
