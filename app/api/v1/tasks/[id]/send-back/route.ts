import { route } from '@/lib/api/route/route';
import { rowParams } from '@/lib/platform/requests/fields';
import { sendBack } from '@/lib/processes/user-tasks/send-back';
import { sendBackBody } from '@/lib/tasks/store/request-schemas';
import { taskHeader } from '@/lib/tasks/store/schemas';

export const POST = route(
  {
    summary: 'Send a task that one holds back to an earlier step',
    permission: 'inbox.work',
    params: rowParams,
    body: sendBackBody,
    response: taskHeader,
  },
  ({ actor, params, body }) => sendBack(actor, params.id, body),
);
