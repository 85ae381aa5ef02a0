import {
  keepPreviousData,
  useInfiniteQuery,
  type InfiniteData,
  type UseInfiniteQueryResult,
} from '@tanstack/react-query';
import { useMemo } from 'react';
import { api, type Query } from './client';
import { pathKey } from './query-client';

export interface ListPage<Item> {
  items: Item[];
  nextCursor: string | null;
}

export type PagedList<Item> = UseInfiniteQueryResult<InfiniteData<ListPage<Item>>> & {
  items: Item[];
};

interface PagedListOptions {
  enabled?: boolean;
  refetchInterval?: number;
  /** Whether the old rows stay while those for a changed query load. They do by default. */
  keepPrevious?: boolean;
}

export function usePagedList<Item>(
  path: string,
  query: Query = {},
  { keepPrevious = true, ...options }: PagedListOptions = {},
): PagedList<Item> {
  const list = useInfiniteQuery({
    queryKey: [...pathKey(path), { paged: true, query }],
    queryFn: ({ pageParam, signal }) =>
      api.get<ListPage<Item>>(path, { ...query, cursor: pageParam }, signal),
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.nextCursor,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    ...options,
  });
  const items = useMemo(() => list.data?.pages.flatMap((page) => page.items) ?? [], [list.data]);
  return { ...list, items };
}
