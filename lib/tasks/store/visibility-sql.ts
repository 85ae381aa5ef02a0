import { once } from 'es-toolkit';
import { groupsOf, MANAGERS_GROUP, type Actor } from '@/engine/base/actor';
import {
  admittedPrincipals,
  EVERYBODY,
  groupPrincipal,
  offeredPrincipals,
  principalsOf,
  userPrincipal,
} from '@/engine/tasks/principals';
import type { NewTask } from '@/engine/tasks/task';
import { ACTOR_COLUMNS } from '@/lib/people/store/actor';
import { clock } from '@/lib/platform/basics/clock';
import { Parameters } from '@/lib/platform/db/parameters';

/** Stands for "no queue" in the offer table. */
export const NO_QUEUE = '';

/** A statement's parameters, with the engine's verdicts on one caller as SQL over `tasks t`. */
export class CallerSql extends Parameters {
  readonly id = once(() => this.add(this.actor.id, 'text'));
  readonly principals = once(() => this.add(principalsOf(this.actor), 'text[]'));
  readonly now = once(() => this.add(clock.now(), 'timestamptz'));

  constructor(readonly actor: Actor) {
    super();
  }

  /** Leaves out overrides, which only a holder has. */
  isEligible(): string {
    return `(t.admitted && ${this.principals()} AND NOT t.eligibility->'excludedUsers' ? ${this.id()})`;
  }

  isOfferedIn(queues: string[]): string {
    return `(coalesce(t.queue, '${NO_QUEUE}') = ANY (${this.add(queues, 'text[]')})
      AND t.offered_to && ${this.principals()} AND ${this.isEligible()})`;
  }

  seesData(): string {
    return `(t.created_by = ${this.id()} OR CASE
      WHEN t.status <> 'open' THEN t.completed_by = ${this.id()}
      WHEN t.holder = ${this.id()} THEN t.granted OR ${this.isEligible()}
      ELSE ${this.isOfferedIn([NO_QUEUE, ...this.actor.queues])}
    END)`;
  }

  isEscalatedTo(): string {
    return `(t.escalated_at IS NOT NULL AND t.escalate_to = ANY (${this.add(groupsOf(this.actor), 'text[]')}))`;
  }

  /** Over `offers o`. Most offers need no look at their task. */
  mayTakeOffer(): string {
    return `coalesce(NOT o.excluded ? ${this.id()}, (SELECT ${this.isEligible()} FROM tasks t WHERE t.id = o.task_id))`;
  }
}

/** The ids inside those principals of a `text[]` that have this prefix. */
const idsIn = (principals: string, prefix: string): string =>
  `ARRAY(SELECT substr(p, ${prefix.length + 1}) FROM unnest(${principals}) p WHERE starts_with(p, '${prefix}'))`;

/** SQL for "one of the principals of `users u` is in this `text[]`": `principalsOf`, from the other side. */
export const personMatchesSql = (principals: string): string => `(
  '${EVERYBODY}' = ANY (${principals})
  OR u.id = ANY (${idsIn(principals, userPrincipal(''))})
  OR u.groups && ${idsIn(principals, groupPrincipal(''))}
  OR (u.access <> 'worker' AND '${groupPrincipal(MANAGERS_GROUP)}' = ANY (${principals}))
)`;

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
