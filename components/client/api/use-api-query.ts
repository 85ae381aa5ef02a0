import {
  useQuery,
  type QueryKey,
  type UseQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query';
import { api, type Query } from './client';
import { pathKey } from './query-client';

export function apiQuery<Answer>(
  path: string,
  query: Query = {},
): { queryKey: QueryKey; queryFn: (context: { signal: AbortSignal }) => Promise<Answer> } {
  return {
    queryKey: [...pathKey(path), { query }],
    queryFn: ({ signal }) => api.get<Answer>(path, query, signal),
  };
}

export function useApiQuery<Answer>(
  path: string,
  query?: Query,
  options?: Omit<UseQueryOptions<Answer>, 'queryKey' | 'queryFn'>,
): UseQueryResult<Answer> {
  return useQuery({ ...apiQuery<Answer>(path, query), ...options });
}
