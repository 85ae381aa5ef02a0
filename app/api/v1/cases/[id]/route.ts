import { rowParams } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';
import { readCase } from '@/lib/collaboration/cases/read-case';
import { caseDetail } from '@/lib/collaboration/cases/schemas';

export const GET = route(
  {
    summary: 'Read the case that an instance belongs to: its steps, and how it ended',
    permission: 'inbox.read',
    params: rowParams,
    response: caseDetail,
  },
  ({ actor, params }) => readCase(actor, params.id),
);
