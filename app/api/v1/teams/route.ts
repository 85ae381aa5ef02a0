import { route } from '@/lib/api/route/route';
import { listTeams, saveTeam } from '@/lib/people/access/teams';
import { newTeamBody, team, teamsQuery } from '@/lib/people/access/schemas';
import { pageOf } from '@/lib/platform/requests/paging';

export const GET = route(
  {
    summary: 'List teams',
    permission: 'directory.administer',
    query: teamsQuery,
    response: pageOf(team),
  },
  ({ query }) => listTeams(query),
);

export const POST = route(
  {
    summary: 'Create a team',
    permission: 'directory.administer',
    body: newTeamBody,
    response: team,
    status: 201,
  },
  ({ actor, body: { id, ...fields } }) => saveTeam(actor, id, fields, { onlyNew: true }),
);
