import { groupPrincipal } from '@/engine/tasks/principals';
import type { TaskStatus } from '@/engine/tasks/task';
import { wordsOf } from '@/lib/platform/db/contains-text';
import { containing, type Parameters } from '@/lib/platform/db/parameters';
import type { ListQuery, TaskFilters } from '@/lib/tasks/store/request-schemas';
import { numberPattern } from '../search-text';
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

/**
 * Over `task_texts x`: each word is in the header, is one of its numbers, or is among the values.
 * A trigram index answers it when `x.open` is given too.
 */
export function holdsTextSql(text: string, sql: Parameters, inValues = true): string {
  const conditions = wordsOf(text).map((word) => {
    const pattern = sql.add(containing(word), 'text');
    return `(x.header_text LIKE ${pattern} OR x.header_text LIKE ${sql.add(numberPattern(word), 'text')}
      ${inValues ? `OR x.value_text LIKE ${pattern}` : ''})`;
  });
  return `(${conditions.join(' AND ')})`;
}

const matchesText = (text: string, sql: CallerSql, status: TaskStatus): string => `EXISTS (
  SELECT FROM task_texts x
  WHERE x.task_id = t.id AND x.open = ${status === 'open'} AND ${holdsTextSql(text, sql)}
    AND (${holdsTextSql(text, sql, false)} OR ${sql.seesData()})
)`;

const CONDITIONS: Conditions = {
  q: matchesText,
  processId: compare('process_id =', 'text'),
  elementId: compare('element_id =', 'text'),
  queue: compare('queue =', 'text'),
  holder: compare('holder =', 'text'),
  completedBy: compare('completed_by =', 'text'),
  group: (id, sql) => `${sql.add(groupPrincipal(id), 'text')} = ANY (t.offered_to)`,
  held: (held) => `t.holder IS ${held ? 'NOT NULL' : 'NULL'}`,
  overdue: (overdue, sql) => {
    const isLate = `t.due_at < coalesce(t.closed_at, ${sql.now()})`;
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
