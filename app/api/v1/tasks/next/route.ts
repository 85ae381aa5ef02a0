import { route } from '@/lib/api/route/route';
import { claimNext } from '@/lib/tasks/commands/claim-next';
import { nextBody } from '@/lib/tasks/store/request-schemas';
import { taskHeader } from '@/lib/tasks/store/schemas';

export const POST = route(
  {
    summary: 'Claim the next task, or answer 204 if there is none',
    permission: 'inbox.work',
    body: nextBody,
    response: taskHeader,
    mayBeEmpty: true,
  },
  ({ actor, body }) => claimNext(actor, body.queue ?? undefined),
);
