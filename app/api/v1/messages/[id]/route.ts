import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';
import { discardMessage, readKeptMessage } from '@/lib/messages/kept-messages';
import { keptMessageDetail } from '@/lib/messages/schemas';

export const GET = route(
  {
    summary: 'Read a kept message, with its variables',
    access: 'admin',
    params: rowParams,
    response: keptMessageDetail,
  },
  ({ actor, params }) => readKeptMessage(actor, params.id),
);

export const DELETE = route(
  { summary: 'Discard a kept message', access: 'admin', params: rowParams },
  ({ actor, params }) => discardMessage(actor, params.id),
);
