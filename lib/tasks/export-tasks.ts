import type { Actor } from '@/engine/actor';
import { csvResponse } from '@/lib/http/csv';
import { allPages } from '@/lib/http/paging';
import { listTasks } from './list-tasks';
import type { TaskFilters } from './request-schemas';
import { taskHeader } from './schemas';
import { toHeader } from './to-header';

export async function exportTasks(actor: Actor, filters: TaskFilters): Promise<Response> {
  // A file gets passed on, so its names carry no data.
  const masked: typeof toHeader = (task) => toHeader({ ...task, filledName: null }, actor);
  const pages = allPages((page) => listTasks(actor, { ...filters, ...page }, masked));
  return csvResponse('tasks.csv', taskHeader.keyof().options, pages);
}
