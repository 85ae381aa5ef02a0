import {
  keepPreviousData,
  useInfiniteQuery,
  type InfiniteData,
  type UseInfiniteQueryResult,
} from '@tanstack/react-query';
import { useEffect, useMemo, useState } from 'react';
import type { ItemOf, Only, QueryOf, Routed } from '@/lib/api/route/contract';
import { api } from './client';
import { pathKey } from './query-client';

export interface ListPage<Item> {
  items: Item[];
  nextCursor: string | null;
}

interface KeptPage<Item> extends ListPage<Item> {
  /** A refresh passed it over, as none of its rows was watched. */
  isBehind?: boolean;
}

export type PagedList<Item> = UseInfiniteQueryResult<InfiniteData<KeptPage<Item>>> & {
  items: Item[];
  /** For `useWatchedRows`. */
  watched: Set<Set<string>>;
};

interface PagedListOptions {
  enabled?: boolean;
  refetchInterval?: number;
  staleTime?: number;
  gcTime?: number;
  /** Whether the old rows stay while those for a changed query load. They do by default. */
  keepPrevious?: boolean;
}

export const idOf = (item: unknown): string | undefined => (item as { id?: string }).id;

/** Each page's rows. One that has moved between pages stays where it was seen last. */
function rowsOf<Item>(pages: KeptPage<Item>[] = []): Item[][] {
  const places = new Map<unknown, KeptPage<Item>>();
  for (const page of pages.toSorted((a, b) => Number(!a.isBehind) - Number(!b.isBehind)))
    for (const item of page.items) places.set(idOf(item) ?? item, page);
  return pages.map((page) => page.items.filter((item) => places.get(idOf(item) ?? item) === page));
}

export function usePagedList<Path extends string, Given = unknown>(
  path: Routed<'GET', Path>,
  query?: Only<QueryOf<'GET', Path>, Given>,
  { keepPrevious = true, ...options }: PagedListOptions = {},
): PagedList<ItemOf<Path>> {
  type Item = ItemOf<Path>;
  const [watched] = useState(() => new Set<Set<string>>());
  const isWatched = (item: Item): boolean => {
    const id = idOf(item);
    return id === undefined || watched.size === 0 || [...watched].some((ids) => ids.has(id));
  };
  const list = useInfiniteQuery({
    queryKey: [...pathKey(path), { paged: true, query: query ?? {} }],
    async queryFn({ pageParam, signal, client, queryKey }): Promise<KeptPage<Item>> {
      const { cursor, index } = pageParam;
      const pages = client.getQueryData<InfiniteData<KeptPage<Item>>>(queryKey)?.pages ?? [];
      const kept = pages[index];
      const rows = rowsOf(pages)[index] ?? [];
      if (kept && pages.length > 1 && rows.length > 0 && !rows.some(isWatched))
        return { items: rows, nextCursor: kept.nextCursor, isBehind: true };
      const page = api.get<Path>(path, { ...query, cursor } as never, signal);
      return page as Promise<ListPage<Item>>;
    },
    initialPageParam: { cursor: null as string | null, index: 0 },
    getNextPageParam: ({ nextCursor }, pages) =>
      nextCursor === null ? null : { cursor: nextCursor, index: pages.length },
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    ...options,
  });
  const items = useMemo(() => rowsOf(list.data?.pages).flat(), [list.data]);
  return { ...list, items, watched };
}

/**
 * Names the rows that must be current: those in sight, open or ticked. A refresh then reads only
 * their pages, and any other page catches up as soon as one of its rows is named.
 */
export function useWatchedRows(list: PagedList<unknown>, ids: (string | null | undefined)[]): void {
  const { watched, data, isFetching, isError, refetch } = list;
  const text = ids.join('\n');
  useEffect(() => {
    const own = new Set(text.split('\n'));
    watched.add(own);
    const isBehind = rowsOf(data?.pages).some(
      (rows, index) => data?.pages[index]?.isBehind && rows.some((row) => own.has(`${idOf(row)}`)),
    );
    if (isBehind && !isFetching && !isError) void refetch({ cancelRefetch: false });
    return () => void watched.delete(own);
  }, [text, watched, data, isFetching, isError, refetch]);
}
