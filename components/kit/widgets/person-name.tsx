import { useQuery } from '@tanstack/react-query';
import { delay } from 'es-toolkit';
import type { ReactNode } from 'react';
import { SYSTEM_ID } from '@/engine/base/actor';
import { api } from '@/components/client/api/client';

const MOST_AT_ONCE = 100;

let batch: { ids: string[]; found: Promise<{ id: string; name: string }[]> } | null = null;

/** The cells that are drawn together ask together. */
async function findName(id: string): Promise<string | null> {
  if (!batch || batch.ids.length === MOST_AT_ONCE) {
    const ids: string[] = [];
    const found = delay(0).then(async () => {
      if (batch?.ids === ids) batch = null;
      return (await api.get('/people', { ids: ids.join(), limit: 200 })).items;
    });
    batch = { ids, found };
  }
  batch.ids.push(id);
  return (await batch.found).find((person) => person.id === id)?.name ?? null;
}

/** The id stands in until the name is known, and where nobody has it. */
export function usePersonName(id: string | null): string | null {
  const { data } = useQuery({
    queryKey: ['people', { nameOf: id }],
    queryFn: () => findName(id ?? ''),
    enabled: Boolean(id),
    staleTime: 5 * 60_000,
  });
  return id === SYSTEM_ID ? 'Baton' : (data ?? id);
}

export function PersonName({ id }: { id: string }): ReactNode {
  return usePersonName(id);
}
