import { admittedPrincipals, offeredPrincipals } from '@/engine/tasks/principals';
import type { NewTask } from '@/engine/tasks/task';
import type { Parameters } from '@/lib/platform/db/parameters';
import { ACTOR_COLUMNS } from '@/lib/people/store/actor';
import { personMatchesSql } from '@/lib/tasks/lists/person-matches';

export const ACTIVE_PERSON = "u.active AND u.kind = 'person'";

/** SQL for "the task is offered to `users u`": `isOfferedTo`, from the task's side. */
export function isOfferedToSql(task: NewTask, sql: Parameters): string {
  const conditions = [
    personMatchesSql(sql.add(offeredPrincipals(task), 'text[]')),
    personMatchesSql(sql.add(admittedPrincipals(task.eligibility), 'text[]')),
    `u.id <> ALL (${sql.add(task.eligibility.excludedUsers ?? [], 'text[]')})`,
  ];
  if (task.queue !== null) {
    conditions.push(
      `(SELECT ${sql.add(task.queue, 'text')} = ANY (queues) FROM (SELECT ${ACTOR_COLUMNS}) actor)`,
    );
  }
  return `(${conditions.join(' AND ')})`;
}
