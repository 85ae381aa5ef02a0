import { createAbsence } from '@/lib/absences/create-absence';
import { removeAbsence } from '@/lib/absences/remove-absence';
import { absence, absenceBody } from '@/lib/absences/schemas';
import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';

export const PUT = route(
  {
    summary: "Change an absence's dates or substitute",
    access: 'worker',
    params: rowParams,
    body: absenceBody,
    response: absence,
  },
  ({ actor, params, body }) => createAbsence(actor, body, params.id),
);

export const DELETE = route(
  { summary: 'Call off or end an absence', access: 'worker', params: rowParams },
  ({ actor, params }) => removeAbsence(actor, params.id),
);
