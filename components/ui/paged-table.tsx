'use client';

import type { ReactNode } from 'react';
import type { PagedList } from '../api/use-paged-list';
import { Button } from './button';
import { Loaded } from './states';
import { Table, type TableProps } from './table';

type PagedTableProps<Row> = Omit<TableProps<Row>, 'rows'> & {
  list: PagedList<Row>;
  empty: ReactNode;
};

/** A table over `usePagedList`, with its loading, error and empty states. */
export function PagedTable<Row>({ list, empty, ...table }: PagedTableProps<Row>): ReactNode {
  return (
    <Loaded query={list}>
      {() =>
        list.items.length === 0 ? (
          <div className="rounded-lg border">{empty}</div>
        ) : (
          <div className="flex flex-col gap-3">
            <Table rows={list.items} {...table} />
            <ShowMore list={list} />
          </div>
        )
      }
    </Loaded>
  );
}

export function ShowMore({ list }: { list: PagedList<unknown> }): ReactNode {
  if (!list.hasNextPage) return null;
  return (
    <Button
      className="self-center"
      busy={list.isFetchingNextPage}
      onClick={() => list.fetchNextPage()}
    >
      Show more
    </Button>
  );
}
