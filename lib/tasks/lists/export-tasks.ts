import type { Actor } from '@/engine/base/actor';
import { csvResponse } from '@/lib/platform/requests/csv';
import { allPages } from '@/lib/platform/requests/paging';
import { listTasks } from './list-tasks';
import type { TaskFilters } from '@/lib/tasks/store/request-schemas';
import { taskHeader } from '@/lib/tasks/store/schemas';
import { toHeader } from '@/lib/tasks/store/to-header';

export async function exportTasks(actor: Actor, filters: TaskFilters): Promise<Response> {
  // A file gets passed on, so its names carry no data.
  const masked: typeof toHeader = (task) => toHeader({ ...task, filledName: null }, actor);
  const pages = allPages((page) => listTasks(actor, { ...filters, ...page }, masked));
  return csvResponse('tasks.csv', taskHeader.keyof().options, pages);
}
