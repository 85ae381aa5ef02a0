import { route } from '@/lib/api/route/route';
import { deleteTeam, readTeam, saveTeam } from '@/lib/people/access/teams';
import { directoryParams } from '@/lib/platform/requests/fields';
import { team, teamBody, teamParams } from '@/lib/people/access/schemas';

export const GET = route(
  {
    summary: 'Read a team',
    permission: 'directory.administer',
    params: directoryParams,
    response: team,
  },
  ({ params }) => readTeam(params.id),
);

export const PUT = route(
  {
    summary: 'Create or update a team',
    permission: 'directory.administer',
    params: teamParams,
    body: teamBody,
    response: team,
  },
  ({ actor, params, body }) => saveTeam(actor, params.id, body),
);

export const DELETE = route(
  { summary: 'Delete a team', permission: 'directory.administer', params: directoryParams },
  ({ actor, params }) => deleteTeam(actor, params.id),
);
