import { useState } from 'react';
import { useWatchedRows, type PagedList } from '@/components/client/api/use-paged-list';

interface Listed {
  id: string;
}

export interface Selection<Row> {
  rows: Row[];
  has: (row: Row) => boolean;
  set: (rows: Row[]) => void;
  toggle: (rows: Row[], isOn: boolean) => void;
  /** Lets go of all but these. */
  keep: (ids: string[]) => void;
}

const byId = <Row extends Listed>(rows: Row[]): Map<string, Row> =>
  new Map(rows.map((row) => [row.id, row]));

/** The selected rows as `now` has them. The others have left, unless it has more pages. */
export function stillSelected<Row extends Listed>(
  selected: Row[],
  now: Row[],
  hasMore: boolean,
): Row[] {
  const listed = byId(now);
  return selected.flatMap((row) => listed.get(row.id) ?? (hasMore ? row : []));
}

/** Other filters empty it and a row that leaves the list is let go, so nothing is changed unseen. */
export function useSelection<Row extends Listed>(
  filters: object,
  list: PagedList<Row>,
): Selection<Row> {
  const key = JSON.stringify(filters);
  const { items, hasNextPage, isPlaceholderData } = list;
  const [state, setState] = useState({ key, items, rows: [] as Row[] });
  if (state.key !== key) setState({ key, items, rows: [] });
  else if (state.items !== items && !isPlaceholderData) {
    // Ticks on rows that were all in sight stay in sight.
    const wasInSight = stillSelected(state.rows, state.items, false).length === state.rows.length;
    setState({ key, items, rows: stillSelected(state.rows, items, hasNextPage && !wasInSight) });
  }

  const { rows } = state;
  const selected = byId(rows);
  useWatchedRows(list, [...selected.keys()]);
  const set: Selection<Row>['set'] = (chosen) =>
    setState((now) => (now.key === key ? { ...now, rows: chosen } : now));
  return {
    rows,
    has: ({ id }) => selected.has(id),
    set,
    toggle(some, isOn) {
      const toggled = byId(some);
      set([...rows.filter(({ id }) => !toggled.has(id)), ...(isOn ? some : [])]);
    },
    keep(ids) {
      const kept = new Set(ids);
      setState((now) => ({ ...now, rows: now.rows.filter(({ id }) => kept.has(id)) }));
    },
  };
}
