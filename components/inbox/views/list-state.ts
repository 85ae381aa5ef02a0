import type { TaskStatus } from '@/engine/tasks/task';
import type { Sort } from '@/lib/tasks/store/request-schemas';
import { VIEWS, type ViewId } from './views';

const SORTS: { value: Sort; label: string }[] = [
  { value: 'priority', label: 'Priority' },
  { value: 'due', label: 'Due date' },
  { value: 'created', label: 'Oldest first' },
  { value: 'closed', label: 'Latest first' },
];

export const sortsFor = (view: ViewId): typeof SORTS =>
  SORTS.filter(({ value }) => value !== 'closed' || view === 'done');

/** What the list shows. The names are those of `GET /tasks`, and of the page's own query string. */
export type ListState = {
  view: ViewId;
  sort: Sort;
  queue?: string;
  q?: string;
  processId?: string;
  status?: TaskStatus;
  overdue?: true;
};

/** A link may be old or mistyped: what is not understood falls back to the default. */
export function readListState(params: Partial<Record<string, string>>): ListState {
  const view = Object.hasOwn(VIEWS, params.view ?? '') ? (params.view as ViewId) : 'mine';
  const sort = sortsFor(view).find(({ value }) => value === params.sort)?.value;
  const closed = (['completed', 'cancelled'] as const).find((status) => status === params.status);
  return {
    view,
    sort: sort ?? (view === 'done' ? 'closed' : 'priority'),
    queue: params.queue,
    q: params.q,
    processId: params.processId,
    status: view === 'created' ? (closed ?? 'open') : undefined,
    overdue: params.overdue === 'true' || undefined,
  };
}

export const NO_FILTERS = { q: null, processId: null, overdue: null, status: null };

export function isFiltered({ q, processId, overdue, status = 'open' }: ListState): boolean {
  return Boolean(q || processId || overdue) || status !== 'open';
}
