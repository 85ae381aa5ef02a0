import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';
import { deleteView } from '@/lib/views/delete-view';
import { replaceView } from '@/lib/views/save-view';
import { savedView, viewBody } from '@/lib/views/schemas';

export const PUT = route(
  {
    summary: 'Replace a saved view',
    access: 'worker',
    params: rowParams,
    body: viewBody,
    response: savedView,
  },
  ({ actor, params, body }) => replaceView(actor, params.id, body),
);

export const DELETE = route(
  { summary: 'Delete a saved view', access: 'worker', params: rowParams },
  ({ actor, params }) => deleteView(actor, params.id),
);
