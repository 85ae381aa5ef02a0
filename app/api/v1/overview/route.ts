import { route } from '@/lib/api/route/route';
import { readOverview } from '@/lib/oversight/overview/read-overview';
import { overview, overviewQuery } from '@/lib/oversight/overview/schemas';

export const GET = route(
  {
    summary: 'Count open work by person, group, queue and process',
    access: 'manager',
    query: overviewQuery,
    response: overview,
  },
  ({ query }) => readOverview(query),
);
