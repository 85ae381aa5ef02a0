import { groupBy, sortBy, sumBy } from 'es-toolkit';
import type { CaseMonth } from '@/lib/oversight/reports/schemas';

// An outcome's name doesn't say whether it is good, so no colour is green or red.
const COLOURS = ['accent', 'warning', 'info', 'accent-ink', 'muted', 'ink'];

export interface OutcomeSeries {
  name: string;
  colour: string;
  count: number;
  /** Its part of one month. */
  of: (month: CaseMonth) => CaseMonth['outcomes'];
}

/** The period's outcomes, the commonest first. */
export function seriesOf(months: CaseMonth[]): OutcomeSeries[] {
  const byName = groupBy(
    months.flatMap(({ outcomes }) => outcomes),
    ({ name }) => `:${name}`,
  );
  const all = Object.entries(byName).map(([key, own]) => ({
    name: key.slice(1),
    count: sumBy(own, ({ count }) => count),
    isCancelled: own.every(({ status }) => status === 'cancelled'),
  }));
  return sortBy(all, ['isCancelled', ({ count }) => -count]).map(
    ({ name, count, isCancelled }, at) => ({
      name,
      count,
      colour: `var(--color-${isCancelled ? 'line-strong' : COLOURS[at % COLOURS.length]})`,
      of: ({ outcomes }) => outcomes.filter((outcome) => outcome.name === name),
    }),
  );
}
