import { uniq } from 'es-toolkit';
import { SYSTEM_ID } from '@/engine/base/actor';
import { useApiQuery } from '@/components/client/api/use-api-query';
import type { DirectoryPath } from './search-list';

const MOST_NAMES = 200;

/** Looks up the names of people or groups. Until one is known, the id stands in. */
export function useNames(
  ids: (string | null | undefined)[],
  path: DirectoryPath = '/people',
): (id: string) => string {
  const wanted = uniq(ids.filter(Boolean)).slice(0, MOST_NAMES).sort();
  const { data } = useApiQuery(
    path,
    { ids: wanted.join(), limit: MOST_NAMES },
    { enabled: wanted.length > 0, staleTime: 60_000, placeholderData: (previous) => previous },
  );
  return (id) =>
    id === SYSTEM_ID ? 'Baton' : (data?.items.find((person) => person.id === id)?.name ?? id);
}
