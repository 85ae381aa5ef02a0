import type { JsonObject } from '../base/json';

export const FACT_TYPES = [
  'announced',
  'taken',
  'claimed',
  'released',
  'reassigned',
  'offered',
  'enqueued',
  'updated',
  'escalated',
  'completed',
  'cancelled',
  'reopened',
  'refused',
  'eligibility_failed',
] as const;
export type FactType = (typeof FACT_TYPES)[number];

/** One line of a task's history (rule H1). `detail` never holds a process variable. */
export interface Fact {
  type: FactType;
  actor: string;
  at: string;
  detail: JsonObject;
}

/** Who acts, and when. */
export interface Stamp {
  actor: string;
  at: string;
}

export const fact = (type: FactType, { actor, at }: Stamp, detail: JsonObject = {}): Fact => ({
  type,
  actor,
  at,
  detail,
});
