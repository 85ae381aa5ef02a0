import { pageOf } from '@/lib/http/paging';
import { route } from '@/lib/http/route';
import { listIncidents } from '@/lib/incidents/list-incidents';
import { incident, incidentsQuery } from '@/lib/incidents/schemas';

export const GET = route(
  {
    summary: 'List open incidents, newest first',
    access: 'admin',
    query: incidentsQuery,
    response: pageOf(incident),
  },
  ({ actor, query }) => listIncidents(actor, query),
);
