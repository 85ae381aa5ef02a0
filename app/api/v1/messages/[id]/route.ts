import { rowParams } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';
import { discardMessage, readKeptMessage } from '@/lib/processes/messages/kept-messages';
import { keptMessageDetail } from '@/lib/processes/messages/schemas';

export const GET = route(
  {
    summary: 'Read a kept message, with its variables',
    permission: 'instances.repair',
    params: rowParams,
    response: keptMessageDetail,
  },
  ({ actor, params }) => readKeptMessage(actor, params.id),
);

export const DELETE = route(
  { summary: 'Discard a kept message', permission: 'instances.repair', params: rowParams },
  ({ actor, params }) => discardMessage(actor, params.id),
);
