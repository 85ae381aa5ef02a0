import { readTaskDiagram } from '@/lib/cases/read-task-diagram';
import { taskDiagram } from '@/lib/cases/schemas';
import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';

export const GET = route(
  {
    summary: "Read the diagram of a task's process, with the path taken",
    access: 'worker',
    params: rowParams,
    response: taskDiagram,
  },
  ({ actor, params }) => readTaskDiagram(actor, params.id),
);
