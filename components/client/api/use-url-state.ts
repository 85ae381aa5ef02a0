import { useSearchParams } from 'next/navigation';
import { useMemo } from 'react';
import type { UrlText } from '@/lib/api/route/contract';
import { queryString, type Query } from './client';

function update(changes: Query): void {
  const current = Object.fromEntries(new URLSearchParams(location.search));
  history.replaceState(null, '', location.pathname + queryString({ ...current, ...changes }));
}

/** The query string as state, for filters and sorts. A null or blank value removes its key. */
export function useUrlState(): [Partial<Record<string, UrlText>>, (changes: Query) => void] {
  const params = useSearchParams();
  return [useMemo(() => Object.fromEntries(params) as Record<string, UrlText>, [params]), update];
}
