import type { Actor } from '@/engine/base/actor';
import { csvResponse } from '@/lib/platform/requests/csv';
import { allPages, toPage, type Page } from '@/lib/platform/requests/paging';
import { Problem } from '@/lib/platform/requests/problem';
import { sortKeyOf } from '@/lib/tasks/store/lists/orders';
import { selectPage } from '@/lib/tasks/store/lists/select-page';
import type { ListQuery, TaskFilters } from '@/lib/tasks/store/request-schemas';
import { taskHeader, type TaskHeader } from '@/lib/tasks/store/schemas';
import { toHeader } from '@/lib/tasks/store/to-header';
import { can } from '@/engine/base/scope';

export async function listTasks(
  actor: Actor,
  list: ListQuery,
  present = toHeader,
): Promise<Page<TaskHeader>> {
  if (list.view === 'all' && !can(actor, 'work.read')) {
    throw new Problem(
      'forbidden',
      'Only a manager, a lead or an auditor can list all tasks. Pick another view.',
    );
  }
  const tasks = await selectPage(list, actor);
  const page = toPage(tasks, list.limit, (task) => sortKeyOf(list.sort, task));
  return { ...page, items: page.items.map((task) => present(task, actor)) };
}

export async function exportTasks(actor: Actor, filters: TaskFilters): Promise<Response> {
  // A file gets passed on, so its names carry no data.
  const masked: typeof toHeader = (task) => toHeader({ ...task, filledName: null }, actor);
  const pages = allPages((page) => listTasks(actor, { ...filters, ...page }, masked));
  return csvResponse('tasks.csv', taskHeader.keyof().options, pages);
}
