import { groupPrincipal } from '@/engine/tasks/principals';
import type { TaskStatus } from '@/engine/tasks/task';
import type { ListQuery, TaskFilters } from '@/lib/tasks/store/request-schemas';
import { holdsTextSql } from '../search-text';
import type { CallerSql } from '../visibility-sql';
import { fieldConditions } from './field-keys';

type Filters = Required<Omit<TaskFilters, 'view' | 'sort' | 'status' | 'instanceId'>>;
type Conditions = {
  [Name in keyof Filters]: (value: Filters[Name], sql: CallerSql, status: TaskStatus) => string;
};

const compare =
  (test: string, type: string) =>
  (value: string, sql: CallerSql): string =>
    `t.${test} ${sql.add(value, type)}`;

/** The search finds the task with this id: by its header, or by its values if the caller sees them. */
export const isFoundSql = (text: string, id: string, sql: CallerSql): string => `(
  SELECT ${holdsTextSql(text, sql)} AND (
    ${holdsTextSql(text, sql, false)} OR (SELECT ${sql.seesData()} FROM tasks t WHERE t.id = x.task_id)
  ) FROM task_texts x WHERE x.task_id = ${id}
)`;

const CONDITIONS: Conditions = {
  q: (text, sql) => isFoundSql(text, 't.id', sql),
  processId: compare('process_id =', 'text'),
  elementId: compare('element_id =', 'text'),
  queue: compare('queue =', 'text'),
  holder: compare('holder =', 'text'),
  completedBy: compare('completed_by =', 'text'),
  group: (id, sql) => `t.offered_to @> ${sql.add([groupPrincipal(id)], 'text[]')}`,
  held: (held) => `t.holder IS ${held ? 'NOT NULL' : 'NULL'}`,
  overdue: (overdue, sql, status) => {
    // Spelt as the index of due dates is.
    if (status === 'open')
      return `coalesce(t.due_at, 'infinity') ${overdue ? '<' : '>='} ${sql.now()}`;
    const isLate = `t.due_at < t.closed_at`;
    return overdue ? isLate : `(${isLate}) IS NOT TRUE`;
  },
  createdFrom: compare('created_at >=', 'timestamptz'),
  createdBefore: compare('created_at <', 'timestamptz'),
  closedFrom: compare('closed_at >=', 'timestamptz'),
  closedBefore: compare('closed_at <', 'timestamptz'),
};

/** What the given filters ask of `tasks t`, which has this status. */
export function filterConditions(
  {
    status = 'open',
    ...filters
  }: Partial<Filters & Pick<ListQuery, 'status' | 'view' | 'fieldTests'>>,
  sql: CallerSql,
): string[] {
  const own = (Object.keys(CONDITIONS) as (keyof Filters)[]).flatMap(
    <Name extends keyof Filters>(name: Name) => {
      const value = filters[name] as Filters[Name] | undefined;
      return value === undefined || value === '' ? [] : [CONDITIONS[name](value, sql, status)];
    },
  );
  return [...own, ...fieldConditions(filters, sql)];
}
