import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { AnswerOf, Routed } from '@/lib/api/route/contract';
import { api } from '@/components/client/api/client';

/** Reads once while mounted, for looks that the audit log records: one look, one entry. */
export function useLoggedRead<Path extends string>(
  path: Routed<'GET', Path>,
): UseQueryResult<AnswerOf<'GET', Path>> {
  return useQuery({
    queryKey: ['logged read', path],
    queryFn: () => api.get<Path>(path),
    staleTime: Infinity,
    gcTime: 0,
  });
}
