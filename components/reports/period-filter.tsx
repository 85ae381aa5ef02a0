import type { ReactNode } from 'react';
import { useMe } from '../api/use-me';
import { useUrlState } from '../api/use-url-state';
import { UrlSelect, useUrlChoice } from '../console/url-filters';
import { Input } from '../ui/input';
import { onWallClock } from '../ui/local-input';
import { useNow } from '../ui/use-now';

const PERIODS = {
  '30d': 'Last 30 days',
  '1d': 'Today',
  '7d': 'Last 7 days',
  '90d': 'Last 90 days',
  '365d': 'Last 365 days',
  custom: 'Choose dates',
};

type Days = Record<'from' | 'to', ReturnType<typeof onWallClock>>;

/** The first and last day, on the person's own calendar. */
function useDays(): Days {
  const me = useMe();
  const [state] = useUrlState();
  const period = useUrlChoice('period', PERIODS);
  const today = onWallClock(new Date(useNow()).toISOString(), me).startOf('day');
  const chosen = (name: keyof Days): Days['from'] | undefined => {
    const day = onWallClock(state[name] ?? '', me);
    return period === 'custom' && day.isValid ? day : undefined;
  };
  const to = chosen('to') ?? today;
  return { from: chosen('from') ?? to.minus({ days: (parseInt(period) || 30) - 1 }), to };
}

export type Period = Record<'from' | 'before', string>;

export function usePeriod(): Period {
  const { from, to } = useDays();
  return {
    from: from.toJSDate().toISOString(),
    before: to.plus({ days: 1 }).toJSDate().toISOString(),
  };
}

export function PeriodFilter(): ReactNode {
  const [, update] = useUrlState();
  const days = useDays();
  const isCustom = useUrlChoice('period', PERIODS) === 'custom';
  return (
    <>
      <UrlSelect name="period" label="Period" options={PERIODS} />
      {isCustom &&
        (['from', 'to'] as const).map((name) => (
          <Input
            key={name}
            type="date"
            aria-label={name === 'from' ? 'First day' : 'Last day'}
            max="9999-12-30"
            className="w-40"
            defaultValue={days[name].toISODate() ?? ''}
            onChange={({ target }) => update({ [name]: target.value })}
          />
        ))}
    </>
  );
}
