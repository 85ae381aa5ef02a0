import { COMPLETION_SUBJECTS } from './measures';

export interface Period {
  from: string;
  before: string;
}

export interface Scope extends Period {
  by: keyof typeof COMPLETION_SUBJECTS;
  /** Only the subjects with this key. */
  key?: string;
  /** Whose tasks, from `findWork`. */
  work: string[];
}

/** What one row of a report is about. `element` is empty except for a step. */
export interface Subject {
  key: string;
  element: string;
}

export type Spread = Record<'median' | 'p90', number | null>;
export type Measured = Subject &
  Record<'completed' | 'onTime' | 'late', number> &
  Record<'waiting' | 'handling', Spread>;

/** Where a report's figures come from. Both answers put the most completed tasks first. */
export interface Source {
  rank(scope: Scope): Promise<Subject[]>;
  measure(scope: Scope, subjects: Subject[]): Promise<Measured[]>;
}

export const MOST_FIRST = 'ORDER BY sum(completed) DESC, key, element';

/** A period with more completed tasks than this is reported from the daily tallies. */
export const EXACT_LIMIT = 20_000;
