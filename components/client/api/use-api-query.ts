import {
  useQuery,
  type DataTag,
  type QueryKey,
  type UseQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { AnswerOf, Only, QueryOf, Routed } from '@/lib/api/route/contract';
import { api } from './client';
import { pathKey } from './query-client';

/** Where the answer is cached. */
export function apiKey<Path extends string>(
  path: Routed<'GET', Path>,
  query?: QueryOf<'GET', Path>,
): DataTag<QueryKey, AnswerOf<'GET', Path>> {
  return [...pathKey(path), { query: query ?? {} }] as never;
}

export function useApiQuery<Path extends string, Given = unknown>(
  path: Routed<'GET', Path>,
  query?: Only<QueryOf<'GET', Path>, Given>,
  options?: Omit<UseQueryOptions<AnswerOf<'GET', Path>>, 'queryKey' | 'queryFn'>,
): UseQueryResult<AnswerOf<'GET', Path>> {
  return useQuery({
    queryKey: apiKey<Path>(path, query) as QueryKey,
    queryFn: ({ signal }) => api.get<Path, Given>(path, query, signal),
    ...options,
  });
}
