import { rowParams } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';
import { caseDetail } from '@/lib/collaboration/cases/schemas';
import { withdrawCase } from '@/lib/collaboration/cases/withdraw-case';
import { cancelBody } from '@/lib/processes/instances/schemas';

export const POST = route(
  {
    summary: 'Withdraw a case that one has started',
    permission: 'inbox.work',
    params: rowParams,
    body: cancelBody,
    response: caseDetail,
  },
  ({ actor, params, body }) => withdrawCase(actor, params.id, body.reason),
);
