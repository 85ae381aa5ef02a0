import type { Actor } from '@/engine/actor';
import { csvResponse } from '@/lib/http/csv';
import { allPages } from '@/lib/http/paging';
import { listTasks } from './list-tasks';
import type { TaskFilters } from './request-schemas';
import { taskHeader } from './schemas';

export async function exportTasks(actor: Actor, filters: TaskFilters): Promise<Response> {
  const pages = allPages((page) => listTasks(actor, { ...filters, ...page }));
  return csvResponse('tasks.csv', taskHeader.keyof().options, pages);
}
