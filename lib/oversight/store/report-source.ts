import type { Figures, ReportDimension } from '@/lib/oversight/reports/schemas';

export interface Period {
  from: string;
  before: string;
}

export interface Scope extends Period {
  by: ReportDimension | 'all';
  /** Only the subjects with this key. */
  key?: string;
}

/** What one row of a report is about. `element` is empty except for a step. */
export interface Subject {
  key: string;
  element: string;
}

export type Measured = Subject & Omit<Figures, 'onTimeShare'>;

/** Where a report's figures come from. Both answers put the most completed tasks first. */
export interface Source {
  rank(scope: Scope): Promise<Subject[]>;
  measure(scope: Scope, subjects: Subject[]): Promise<Measured[]>;
}

export const MOST_FIRST = 'ORDER BY sum(completed) DESC, key, element';
