import { route } from '@/lib/http/route';
import { claimNext } from '@/lib/tasks/claim-next';
import { nextBody } from '@/lib/tasks/request-schemas';
import { taskHeader } from '@/lib/tasks/schemas';

export const POST = route(
  {
    summary: 'Claim the next task, or answer 204 if there is none',
    access: 'worker',
    body: nextBody,
    response: taskHeader,
    mayBeEmpty: true,
  },
  ({ actor, body }) => claimNext(actor, body.queue ?? undefined),
);
