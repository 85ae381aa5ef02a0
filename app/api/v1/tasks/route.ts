import { pageOf } from '@/lib/platform/requests/paging';
import { route } from '@/lib/api/route/route';
import { createTask } from '@/lib/tasks/commands/create-task';
import { listTasks } from '@/lib/tasks/lists/list-tasks';
import { createBody, listQuery } from '@/lib/tasks/store/request-schemas';
import { taskHeader } from '@/lib/tasks/store/schemas';

export const GET = route(
  {
    summary: 'List tasks',
    permission: 'inbox.read',
    query: listQuery,
    response: pageOf(taskHeader),
  },
  ({ actor, query }) => listTasks(actor, query),
);

export const POST = route(
  {
    summary: 'Create a standalone task',
    permission: 'inbox.work',
    body: createBody,
    response: taskHeader,
    status: 201,
  },
  ({ actor, body }) => createTask(actor, body),
);
