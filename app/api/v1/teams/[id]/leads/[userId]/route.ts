import { route } from '@/lib/api/route/route';
import { addLead } from '@/lib/people/access/teams';
import { leadParams, team } from '@/lib/people/access/schemas';

export const PUT = route(
  {
    summary: 'Make somebody a lead of a team',
    permission: 'directory.administer',
    params: leadParams,
    response: team,
  },
  ({ actor, params }) => addLead(actor, params.id, params.userId),
);
