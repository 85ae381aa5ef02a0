import { approveAbsence } from '@/lib/absences/approve-absence';
import { absence, approvalBody } from '@/lib/absences/schemas';
import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';

export const POST = route(
  {
    summary: 'Approve an absence, so that it grants tasks',
    access: 'manager',
    params: rowParams,
    body: approvalBody,
    response: absence,
  },
  ({ actor, params, body }) => approveAbsence(actor, params.id, body),
);
