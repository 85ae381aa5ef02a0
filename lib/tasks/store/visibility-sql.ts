import { once } from 'es-toolkit';
import { groupsOf, type Actor } from '@/engine/base/actor';
import { principalsOf } from '@/engine/tasks/principals';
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
