import { QueryClient, type QueryKey } from '@tanstack/react-query';
import type { AnyPath } from '@/lib/api/route/contract';
import { isRefusal } from './api-error';

export function createQueryClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      queries: {
        networkMode: 'always',
        refetchOnReconnect: true,
        retry: (failures, error) => failures < 2 && !isRefusal(error),
      },
      // A command made offline fails at once, rather than firing unseen an hour later.
      mutations: { networkMode: 'always' },
    },
  });
}

/** A path's segments, so that invalidating `/tasks/7` takes in `/tasks/7/history`. */
export function pathKey(path: string): QueryKey {
  return path.split('/').filter(Boolean);
}

/** Refetches whatever is shown from these paths and the paths below them. */
export async function invalidatePaths(client: QueryClient, ...paths: AnyPath[]): Promise<void> {
  await Promise.all(paths.map((path) => client.invalidateQueries({ queryKey: pathKey(path) })));
}
