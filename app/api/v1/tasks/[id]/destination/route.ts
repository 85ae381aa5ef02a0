import { rowParams } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';
import { readDestination } from '@/lib/tasks/lists/find-destinations';
import { destination } from '@/lib/tasks/store/schemas';

export const GET = route(
  {
    summary: 'Say where a task ends up as things stand, or answer 204 if it is closed',
    permission: 'inbox.read',
    params: rowParams,
    response: destination,
    mayBeEmpty: true,
  },
  ({ actor, params }) => readDestination(actor, params.id),
);
