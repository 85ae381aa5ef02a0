import { hasAccess, type Actor } from '@/engine/actor';
import { toPage, type Page } from '@/lib/http/paging';
import { Problem } from '@/lib/http/problem';
import { sortKeyOf } from './lists/orders';
import { selectPage } from './lists/select-page';
import type { ListQuery } from './request-schemas';
import type { TaskHeader } from './schemas';
import { toHeader } from './to-header';

export async function listTasks(
  actor: Actor,
  list: ListQuery,
  present = toHeader,
): Promise<Page<TaskHeader>> {
  if (list.view === 'all' && !hasAccess(actor, 'manager')) {
    throw new Problem('forbidden', 'Only a manager can list all tasks. Pick another view.');
  }
  const tasks = await selectPage(list, actor);
  const page = toPage(tasks, list.limit, (task) => sortKeyOf(list.sort, task));
  return { ...page, items: page.items.map((task) => present(task, actor)) };
}
