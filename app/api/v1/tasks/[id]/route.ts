import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';
import { openTask } from '@/lib/tasks/open-task';
import { updateBody } from '@/lib/tasks/request-schemas';
import { runCommand } from '@/lib/tasks/run-command';
import { openedTask, taskHeader } from '@/lib/tasks/schemas';

export const GET = route(
  { summary: 'Open a task', access: 'worker', params: rowParams, response: openedTask },
  ({ actor, params }) => openTask(actor, params.id),
);

export const PATCH = route(
  {
    summary: 'Edit, snooze or lock a task',
    access: 'worker',
    params: rowParams,
    body: updateBody,
    response: taskHeader,
  },
  ({ actor, params, body: { version, ...edits } }) =>
    runCommand(actor, params.id, { type: 'update', version, edits }),
);
