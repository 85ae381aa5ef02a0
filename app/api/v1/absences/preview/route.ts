import { absenceBody } from '@/lib/absences/schemas';
import { previewAbsence } from '@/lib/attention/previews';
import { leavingPreview } from '@/lib/attention/schemas';
import { rowId } from '@/lib/http/fields';
import { route } from '@/lib/http/route';

export const POST = route(
  {
    summary: "Say where an absence would leave the person's tasks",
    access: 'worker',
    body: absenceBody.safeExtend({
      id: rowId.optional().describe('The absence that it replaces.'),
    }),
    response: leavingPreview,
  },
  ({ actor, body: { id, ...absence } }) => previewAbsence(actor, absence, id),
);
