import { setMembership } from '@/lib/people/directory/groups';
import { memberParams } from '@/lib/people/directory/schemas';
import { route } from '@/lib/api/route/route';

export const PUT = route(
  { summary: 'Add somebody to a group', permission: 'directory.provision', params: memberParams },
  ({ actor, params }) => setMembership(actor, params.id, params.userId, true),
);

export const DELETE = route(
  {
    summary: 'Take somebody out of a group',
    permission: 'directory.provision',
    params: memberParams,
  },
  ({ actor, params }) => setMembership(actor, params.id, params.userId, false),
);
