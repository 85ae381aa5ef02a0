import { z } from 'zod';
import { directoryId, rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';
import { explainTask } from '@/lib/tasks/explain-task';
import { explanation } from '@/lib/tasks/schemas';

export const GET = route(
  {
    summary: 'Explain why a person can or cannot do a task',
    access: 'worker',
    params: rowParams,
    query: z.object({ userId: directoryId.optional() }),
    response: explanation,
  },
  ({ actor, params, query }) => explainTask(actor, params.id, query.userId ?? actor.id),
);
