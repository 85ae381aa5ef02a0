import { z } from 'zod';
import { directoryId, rowParams } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';
import { explainTask } from '@/lib/tasks/lists/explain-task';
import { explanation } from '@/lib/tasks/store/schemas';

export const GET = route(
  {
    summary: 'Explain why a person can or cannot do a task',
    permission: 'inbox.read',
    params: rowParams,
    query: z.object({ userId: directoryId.optional() }),
    response: explanation,
  },
  ({ actor, params, query }) => explainTask(actor, params.id, query.userId ?? actor.id),
);
