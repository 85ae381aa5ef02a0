import { route } from '@/lib/api/route/route';
import { readOverview } from '@/lib/oversight/overview/read-overview';
import { overview, overviewQuery } from '@/lib/oversight/overview/schemas';

export const GET = route(
  {
    summary: 'Count open work by person, group, queue and process',
    permission: 'work.read',
    query: overviewQuery,
    response: overview,
  },
  ({ actor, query }) => readOverview(actor, query),
);
