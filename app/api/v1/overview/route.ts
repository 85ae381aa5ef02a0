import { route } from '@/lib/http/route';
import { readOverview } from '@/lib/overview/read-overview';
import { overview, overviewQuery } from '@/lib/overview/schemas';

export const GET = route(
  {
    summary: 'Count open work by person, group, queue and process',
    access: 'manager',
    query: overviewQuery,
    response: overview,
  },
  ({ query }) => readOverview(query),
);
