import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api } from '@/components/client/api/client';

/** Reads once while mounted, for looks that the audit log records: one look, one entry. */
export function useLoggedRead<Answer>(path: string): UseQueryResult<Answer> {
  return useQuery({
    queryKey: ['logged read', path],
    queryFn: () => api.get<Answer>(path),
    staleTime: Infinity,
    gcTime: 0,
  });
}
