import { deleteGroup, editGroup, putGroup, readGroup } from '@/lib/people/directory/groups';
import { group, groupEdits, groupFields, groupParams } from '@/lib/people/directory/schemas';
import { route } from '@/lib/api/route/route';

export const GET = route(
  {
    summary: 'Read a group',
    permission: ['inbox.read', 'directory.provision'],
    params: groupParams,
    response: group,
  },
  ({ params }) => readGroup(params.id),
);

export const PUT = route(
  {
    summary: 'Create or rename a group',
    permission: 'directory.provision',
    params: groupParams,
    body: groupFields,
    response: group,
  },
  ({ actor, params, body }) => putGroup(actor, params.id, body.name),
);

export const PATCH = route(
  {
    summary: 'Rename or add to a group that exists',
    permission: 'directory.provision',
    params: groupParams,
    body: groupEdits,
    response: group,
  },
  ({ actor, params, body }) => editGroup(actor, params.id, body),
);

export const DELETE = route(
  { summary: 'Delete a group', permission: 'directory.provision', params: groupParams },
  ({ actor, params }) => deleteGroup(actor, params.id),
);
