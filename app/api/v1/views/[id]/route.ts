import { rowParams } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';
import { deleteView, replaceView } from '@/lib/tasks/views/views';
import { savedView, viewBody } from '@/lib/tasks/views/schemas';

export const PUT = route(
  {
    summary: 'Replace a saved view',
    permission: 'inbox.work',
    params: rowParams,
    body: viewBody,
    response: savedView,
  },
  ({ actor, params, body }) => replaceView(actor, params.id, body),
);

export const DELETE = route(
  { summary: 'Delete a saved view', permission: 'inbox.work', params: rowParams },
  ({ actor, params }) => deleteView(actor, params.id),
);
