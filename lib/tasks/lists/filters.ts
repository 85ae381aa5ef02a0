import { groupPrincipal } from '@/engine/tasks/principals';
import { containing } from '@/lib/db/parameters';
import type { TaskFilters } from '../request-schemas';
import { foldCase } from '../store/search-text';
import type { CallerSql } from './caller-sql';

type Filters = Required<Omit<TaskFilters, 'view' | 'sort' | 'status'>>;
type Conditions = { [Name in keyof Filters]: (value: Filters[Name], sql: CallerSql) => string };

const compare =
  (test: string, type: string) =>
  (value: string, sql: CallerSql): string =>
    `t.${test} ${sql.add(value, type)}`;

function matchesText(text: string, sql: CallerSql): string {
  const pattern = sql.add(containing(foldCase(text)), 'text');
  // The first test repeats the second in a form that the trigram index can answer.
  return `EXISTS (
    SELECT FROM task_texts x
    WHERE x.task_id = t.id AND (x.header_text LIKE ${pattern} OR x.value_text LIKE ${pattern})
      AND (x.header_text LIKE ${pattern} OR ${sql.seesData()})
  )`;
}

const inInstanceOrCalled = (id: string, sql: CallerSql): string => `t.instance_id = ANY (ARRAY(
  WITH RECURSIVE family (id) AS (
    SELECT ${sql.add(id, 'int8')}
    UNION ALL SELECT i.id FROM instances i JOIN family ON i.parent_id = family.id
  ) SELECT id FROM family
))`;

const CONDITIONS: Conditions = {
  q: matchesText,
  instanceId: inInstanceOrCalled,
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

/** What the given filters ask of `tasks t`. */
export function filterConditions(filters: Partial<Filters>, sql: CallerSql): string[] {
  return (Object.keys(CONDITIONS) as (keyof Filters)[]).flatMap(
    <Name extends keyof Filters>(name: Name) => {
      const value = filters[name] as Filters[Name] | undefined;
      return value === undefined || value === '' ? [] : [CONDITIONS[name](value, sql)];
    },
  );
}
