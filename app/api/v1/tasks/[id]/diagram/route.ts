import { readTaskDiagram } from '@/lib/collaboration/cases/read-task-diagram';
import { taskDiagram } from '@/lib/collaboration/cases/schemas';
import { rowParams } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';

export const GET = route(
  {
    summary: "Read the diagram of a task's process, with the path taken",
    permission: 'inbox.read',
    params: rowParams,
    response: taskDiagram,
  },
  ({ actor, params }) => readTaskDiagram(actor, params.id),
);
