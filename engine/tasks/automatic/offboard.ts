import type { Actor } from '../../base/actor';
import type { Names } from '../command';
import { decide } from '../commands/decide';
import type { Decision } from '../decision';
import type { Task } from '../task';

export interface OffboardingPlan {
  /** Who gets the tasks; null releases them. */
  successor: string | null;
  nominee: Actor | null;
  names?: Names;
  overrideReason: string | null;
  /** Whether to release what the successor may not take. */
  releaseRest: boolean;
}

/** Moves one task of a person who has left, as a reassignment by the admin who asked for it. */
export function offboard(task: Task, plan: OffboardingPlan, admin: Actor, now: string): Decision {
  const { successor, nominee, overrideReason, releaseRest } = plan;
  const override = overrideReason === null ? undefined : { reason: overrideReason };
  const handed = decide(
    task,
    { type: 'reassign', userId: successor, nominee, override, names: plan.names },
    admin,
    now,
  );
  const decision =
    handed.kind === 'refused' && releaseRest
      ? decide(task, { type: 'reassign', userId: null, nominee: null }, admin, now)
      : handed;
  if (decision.kind !== 'changed') return decision;

  const facts = decision.facts.map((fact) => ({
    ...fact,
    detail: { ...fact.detail, cause: 'offboarding' },
  }));
  return { ...decision, facts };
}
