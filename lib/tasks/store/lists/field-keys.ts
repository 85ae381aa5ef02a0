import type { Actor } from '@/engine/base/actor';
import { can, scopeOf } from '@/engine/base/scope';
import { taskWithin } from '@/lib/people/store/reach-sql';
import { testSql } from '../fields/field-query';
import type { FieldSight, ProcessField } from '../fields/stored-fields';
import type { ListQuery, View } from '../request-schemas';
import type { CallerSql } from '../visibility-sql';
import { queuesOfView } from './views';

/** The fields that a view can be sorted, filtered and exported by (rule C2). */
export function fieldSightIn(view: View, actor: Actor): FieldSight {
  if (view !== 'all') return 'all';
  return can(actor, 'work.manage') ? 'marked' : 'none';
}

/** Over `tasks t`: the caller sees this field of it. The twin of what `toHeader` shows. */
export function seesFieldSql(view: View, { forManagers }: ProcessField, sql: CallerSql): string {
  if (queuesOfView({ view }, sql.actor) && can(sql.actor, 'inbox.work')) return 'true';
  const manages = forManagers ? taskWithin(scopeOf(sql.actor).manages, sql) : 'false';
  if (view === 'all' || !can(sql.actor, 'inbox.work')) return manages;
  return `(${sql.seesData()} OR ${manages})`;
}

/** A task's key for a field. What the caller cannot see is missing. */
export const fieldKeySql = (view: View, field: ProcessField, sql: CallerSql): string =>
  `(CASE WHEN ${seesFieldSql(view, field, sql)} THEN t.fields -> ${sql.add(field.slot, 'text')} ->> 1 END) COLLATE "C"`;

/** Wrapped so that the planner, which knows nothing of these values, keeps to the list's own index. */
export const fieldConditions = (
  { view = 'all', fieldTests = [] }: Partial<Pick<ListQuery, 'view' | 'fieldTests'>>,
  sql: CallerSql,
): string[] =>
  fieldTests.map(
    (test) => `coalesce(${testSql(test, fieldKeySql(view, test.field, sql), sql)}, false)`,
  );
