import { isEqual, pickBy } from 'es-toolkit';
import type { SavedView } from '@/lib/tasks/views/schemas';
import { queryString } from '@/components/client/api/client';
import { useApiQuery } from '@/components/client/api/use-api-query';
import { useUrlState } from '@/components/client/api/use-url-state';
import { readListState } from './list-state';

interface SavedViews {
  views: SavedView[];
  /** The saved view that the address matches. */
  shown: SavedView | undefined;
  /** The address, as a view would keep it. */
  filters: Record<string, string>;
}

export const viewHref = ({ filters }: SavedView): string => `/${queryString(filters)}`;

/** One spelling for each list, whatever the address leaves out. */
function filtersOf(params: Partial<Record<string, string>>): Record<string, string> {
  const entries = Object.entries(pickBy(readListState(params), Boolean));
  return Object.fromEntries(entries.map(([key, value]) => [key, String(value)]));
}

export function useSavedViews(): SavedViews {
  const [params] = useUrlState();
  const { data } = useApiQuery('/views', { limit: 200 }, { staleTime: 60_000 });
  const views = data?.items ?? [];
  const filters = filtersOf(params);
  return { views, filters, shown: views.find((view) => isEqual(filtersOf(view.filters), filters)) };
}
