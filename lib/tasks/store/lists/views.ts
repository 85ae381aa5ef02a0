import type { Actor } from '@/engine/base/actor';
import { TASK_STATUSES, type TaskStatus } from '@/engine/tasks/task';
import type { TaskFilters, View } from '@/lib/tasks/store/request-schemas';
import { NO_QUEUE, type CallerSql } from '../visibility-sql';

/** The queues that a view of claimable tasks draws on; null for any other view. */
export function queuesOfView(
  { view, queue }: Pick<TaskFilters, 'view' | 'queue'>,
  actor: Actor,
): string[] | null {
  const byView: Partial<Record<View, string[]>> = {
    offered: [NO_QUEUE],
    queued: actor.queues,
    available: [NO_QUEUE, ...actor.queues],
  };
  return byView[view]?.filter((id) => queue === undefined || id === queue) ?? null;
}

export function statusesOfView({
  view,
  status,
}: Pick<TaskFilters, 'view' | 'status'>): TaskStatus[] {
  if (view === 'all') return status ? [status] : [...TASK_STATUSES];
  if (view === 'created') return [status ?? 'open'];
  const only = view === 'done' ? 'completed' : 'open';
  return status && status !== only ? [] : [only];
}

/** What a view asks of `tasks t`, its status aside. */
export function viewCondition(view: View, sql: CallerSql): string {
  switch (view) {
    case 'mine':
      return `t.holder = ${sql.id()} AND (t.follow_up_at IS NULL OR t.follow_up_at <= ${sql.now()})`;
    case 'snoozed':
      return `t.holder = ${sql.id()} AND t.follow_up_at > ${sql.now()}`;
    case 'done':
      return `t.completed_by = ${sql.id()}`;
    case 'created':
      return `t.created_by = ${sql.id()}`;
    case 'escalated':
      return sql.isEscalatedTo();
    case 'all':
      return 'true';
    default:
      return `t.holder IS NULL AND NOT t.locked AND ${sql.isOfferedIn(queuesOfView({ view }, sql.actor) ?? [])}`;
  }
}
