import { absenceBody } from '@/lib/tasks/absences/schemas';
import { previewAbsence } from '@/lib/oversight/attention/previews';
import { leavingPreview } from '@/lib/oversight/attention/schemas';
import { rowId } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';

export const POST = route(
  {
    summary: "Say where an absence would leave the person's tasks",
    permission: 'inbox.work',
    body: absenceBody.safeExtend({
      id: rowId.optional().describe('The absence that it replaces.'),
    }),
    response: leavingPreview,
  },
  ({ actor, body: { id, ...absence } }) => previewAbsence(actor, absence, id),
);
