import { rowParams } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';
import { openTask } from '@/lib/processes/user-tasks/open-task';
import { updateBody } from '@/lib/tasks/store/request-schemas';
import { runCommand } from '@/lib/tasks/commands/run-command';
import { openedTask, taskHeader } from '@/lib/tasks/store/schemas';

export const GET = route(
  { summary: 'Open a task', permission: 'inbox.read', params: rowParams, response: openedTask },
  ({ actor, params }) => openTask(actor, params.id),
);

export const PATCH = route(
  {
    summary: 'Edit, snooze or lock a task',
    permission: 'inbox.work',
    params: rowParams,
    body: updateBody,
    response: taskHeader,
  },
  ({ actor, params, body: { version, ...edits } }) =>
    runCommand(actor, params.id, { type: 'update', version, edits }),
);
