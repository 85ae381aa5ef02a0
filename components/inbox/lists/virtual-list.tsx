import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react';
import { useWatchedRows, type PagedList } from '@/components/client/api/use-paged-list';
import { Button } from '@/components/ui/button';
import { LoadingState } from '@/components/ui/states';

const ROW_HEIGHT = 85;
const LOAD_AHEAD_ROWS = 20;

interface VirtualListProps<Item> {
  label: string;
  list: PagedList<Item>;
  /** Scrolled to when it changes, but not when rows come and go around it. */
  currentId?: string | null;
  /** For rows with no link, which a keyboard could not otherwise scroll. */
  focusable?: boolean;
  children: (item: Item) => ReactNode;
}

/** An endless list that keeps only the rows in sight in the page. */
export function VirtualList<Item extends { id: string }>({
  label,
  list,
  currentId,
  focusable,
  children,
}: VirtualListProps<Item>): ReactNode {
  const { items, hasNextPage, isFetching, isError, fetchNextPage } = list;
  const scroller = useRef<HTMLDivElement>(null);
  // eslint-disable-next-line react-hooks/incompatible-library -- its values go to no memoised child
  const virtualiser = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    getItemKey: (index) => items[index]?.id ?? index,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });
  const rows = virtualiser.getVirtualItems();
  useWatchedRows(list, [currentId, ...rows.map(({ index }) => items[index]?.id)]);

  const nearEnd = (rows.at(-1)?.index ?? 0) >= items.length - LOAD_AHEAD_ROWS;
  useEffect(() => {
    if (nearEnd && hasNextPage && !isFetching && !isError) void fetchNextPage();
  }, [nearEnd, hasNextPage, isFetching, isError, fetchNextPage]);

  const reveal = useEffectEvent(() => {
    const index = items.findIndex(({ id }) => id === currentId);
    if (index >= 0) virtualiser.scrollToIndex(index);
  });
  useEffect(() => reveal(), [currentId]);

  return (
    <div
      ref={scroller}
      tabIndex={focusable ? 0 : undefined}
      className="min-h-0 grow overflow-y-auto -outline-offset-2"
    >
      <ul aria-label={label} className="relative" style={{ height: virtualiser.getTotalSize() }}>
        {rows.map(({ key, index, start }) => (
          <li
            key={key}
            ref={virtualiser.measureElement}
            data-index={index}
            aria-posinset={index + 1}
            aria-setsize={hasNextPage ? -1 : items.length}
            className="absolute inset-x-0"
            style={{ top: start }}
          >
            {children(items[index] as Item)}
          </li>
        ))}
      </ul>
      {hasNextPage && !isError && <LoadingState label="Loading more" rows={1} />}
      {hasNextPage && isError && (
        <Button className="m-4" onClick={() => fetchNextPage()}>
          The rest did not load. Try again
        </Button>
      )}
    </div>
  );
}
