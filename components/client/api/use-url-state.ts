import { useSearchParams } from 'next/navigation';
import { useMemo } from 'react';
import { queryString, type Query } from './client';

function update(changes: Query): void {
  const current = Object.fromEntries(new URLSearchParams(location.search));
  history.replaceState(null, '', location.pathname + queryString({ ...current, ...changes }));
}

/** The query string as state, for filters and sorts. A null or blank value removes its key. */
export function useUrlState(): [Partial<Record<string, string>>, (changes: Query) => void] {
  const params = useSearchParams();
  return [useMemo(() => Object.fromEntries(params), [params]), update];
}
