import { approveAbsence } from '@/lib/absences/approve-absence';
import { absence } from '@/lib/absences/schemas';
import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';

export const POST = route(
  {
    summary: 'Approve an absence, so that it grants tasks',
    access: 'manager',
    params: rowParams,
    response: absence,
  },
  ({ actor, params }) => approveAbsence(actor, params.id),
);
