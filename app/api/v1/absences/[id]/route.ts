import { removeAbsence } from '@/lib/absences/remove-absence';
import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';

export const DELETE = route(
  { summary: 'Call off or end an absence', access: 'worker', params: rowParams },
  ({ actor, params }) => removeAbsence(actor, params.id),
);
