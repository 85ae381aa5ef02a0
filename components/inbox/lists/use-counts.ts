import { useQueryClient } from '@tanstack/react-query';
import { clamp } from 'es-toolkit';
import { useEffect } from 'react';
import type { TaskCounts } from '@/lib/tasks/store/schemas';
import { invalidatePaths } from '@/components/client/api/query-client';
import { useApiQuery } from '@/components/client/api/use-api-query';
import { DAY } from '@/components/ui/format-time';

// So that a clock ahead of the server's asks again gently.
const SHORTEST_WAIT_MS = 2000;

export function useCounts(): TaskCounts | undefined {
  return useApiQuery('/tasks/counts', {}, { staleTime: 5000 }).data;
}

/** The end of a snooze changes no row and so sends no event: the browser keeps the appointment. */
export function useWakeUps(): void {
  const client = useQueryClient();
  const { data, dataUpdatedAt } = useApiQuery('/tasks/counts');
  const wakeAt = data?.nextWakeAt;
  useEffect(() => {
    if (!wakeAt) return;
    const wait = clamp(Date.parse(wakeAt) - Date.now(), SHORTEST_WAIT_MS, DAY);
    const timer = setTimeout(() => invalidatePaths(client, '/tasks'), wait);
    return () => clearTimeout(timer);
  }, [client, wakeAt, dataUpdatedAt]);
}
