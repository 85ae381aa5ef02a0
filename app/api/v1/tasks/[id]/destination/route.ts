import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';
import { readDestination } from '@/lib/tasks/find-destinations';
import { destination } from '@/lib/tasks/schemas';

export const GET = route(
  {
    summary: 'Say where a task ends up as things stand, or answer 204 if it is closed',
    access: 'worker',
    params: rowParams,
    response: destination,
    mayBeEmpty: true,
  },
  ({ actor, params }) => readDestination(actor, params.id),
);
