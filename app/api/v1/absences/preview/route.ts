import { z } from 'zod';
import { previewAbsence } from '@/lib/absences/plan-absence';
import { absenceBody } from '@/lib/absences/schemas';
import { rowId } from '@/lib/http/fields';
import { route } from '@/lib/http/route';
import { destinationCounts } from '@/lib/tasks/schemas';

export const POST = route(
  {
    summary: "Say where an absence would leave the person's tasks, up to 10,000 of them",
    access: 'worker',
    body: absenceBody.safeExtend({
      id: rowId.optional().describe('The absence that it replaces.'),
    }),
    response: z.object({ destinations: destinationCounts }),
  },
  ({ actor, body: { id, ...absence } }) => previewAbsence(actor, absence, id),
);
