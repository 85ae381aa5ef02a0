// `isWithin` in SQL. Every list, count and export that shows other people's work is narrowed by one
// of these, and a property test holds them to the engine's answer.
import type { Reach } from '@/engine/base/scope';
import type { Parameters } from '@/lib/platform/db/parameters';

/** Over an instance, `i` unless it is named otherwise. */
export function instanceWithin(reach: Reach, sql: Parameters, row = 'i'): string {
  if (reach === 'all') return 'true';
  const processes = sql.add(reach.processes, 'text[]');
  // Only called instances are in the index of callers.
  return `(${row}.process_id = ANY (${processes})
    OR (${row}.calling_processes <> '{}' AND ${row}.calling_processes && ${processes}))`;
}

/** Over `tasks t`. A list of any length narrows by `findWork` instead, which has an index. */
export function taskWithin(reach: Reach, sql: Parameters): string {
  if (reach === 'all') return 'true';
  const among = (column: string, ids: string[]): string =>
    `t.${column} = ANY (${sql.add(ids, 'text[]')})`;
  return `(CASE
    WHEN t.process_id IS NOT NULL OR t.calling_processes <> '{}' THEN ${instanceWithin(reach, sql, 't')}
    WHEN t.queue IS NULL AND t.role IS NULL THEN ${among('holder', reach.members)}
    ELSE ${among('queue', reach.queues)} OR ${among('role', reach.groups)}
  END IS TRUE)`;
}
