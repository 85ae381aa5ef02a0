import { pageOf } from '@/lib/http/paging';
import { route } from '@/lib/http/route';
import { createTask } from '@/lib/tasks/create-task';
import { listTasks } from '@/lib/tasks/list-tasks';
import { createBody, listQuery } from '@/lib/tasks/request-schemas';
import { taskHeader } from '@/lib/tasks/schemas';

export const GET = route(
  { summary: 'List tasks', access: 'worker', query: listQuery, response: pageOf(taskHeader) },
  ({ actor, query }) => listTasks(actor, query),
);

export const POST = route(
  {
    summary: 'Create a standalone task',
    access: 'worker',
    body: createBody,
    response: taskHeader,
    status: 201,
  },
  ({ actor, body }) => createTask(actor, body),
);
