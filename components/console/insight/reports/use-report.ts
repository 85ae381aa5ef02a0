import { keepPreviousData, type UseQueryResult } from '@tanstack/react-query';
import type { Report, ReportDimension } from '@/lib/oversight/reports/schemas';
import type { Query } from '@/components/client/api/client';
import { useApiQuery } from '@/components/client/api/use-api-query';
import { tasksPage } from '@/components/console/shared/pages';
import { usePeriod } from './period-filter';

/** The report for the period in the address. */
export function useReport(by: ReportDimension, processId?: string): UseQueryResult<Report> {
  const query = { ...usePeriod(), by, processId, limit: by === 'person' ? 100 : 200 };
  return useApiQuery('/reports', query, {
    placeholderData: keepPreviousData,
    enabled: query.from < query.before,
    staleTime: 10_000,
  });
}

/** The tasks behind a figure. The period is the answer's, which may be wider than the one asked for. */
export const completedPage = ({ from, before }: Report, filters: Query = {}): string =>
  tasksPage({
    status: 'completed',
    sort: 'closed',
    closedFrom: from,
    closedBefore: before,
    ...filters,
  });
