import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';
import { readIncident } from '@/lib/incidents/read-incident';
import { incidentDetail } from '@/lib/incidents/schemas';

export const GET = route(
  {
    summary: 'Read an incident, with the variables that its element sees',
    access: 'admin',
    params: rowParams,
    response: incidentDetail,
  },
  ({ actor, params }) => readIncident(actor, params.id),
);
