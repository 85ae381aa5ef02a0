'use client';

import { ChartColumn } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Report, ReportDimension } from '@/lib/oversight/reports/schemas';
import { useUrlState } from '@/components/client/api/use-url-state';
import { ExportLink } from '@/components/console/shared/export-link';
import { formatCount, formatDuration, formatShare } from '@/components/ui/format-figures';
import { Stats, type Stat } from '@/components/console/shared/stats';
import { useUrlChoice } from '@/components/kit/widgets/url-filters';
import { Notice } from '@/components/ui/notice';
import { Card, Page, Section } from '@/components/ui/page';
import { EmptyState, Loaded } from '@/components/ui/states';
import { Tabs } from '@/components/ui/tabs';
import { Time } from '@/components/kit/widgets/time';
import { HeatMap } from './heat-map';
import { PeriodFilter, usePeriod } from './period-filter';
import { DIMENSIONS, ReportTable } from './report-table';
import { completedPage, useReport } from './use-report';
import { apiUrl } from '@/components/client/api/client';
import { ReportSwitch } from '@/components/console/shared/report-switch';

function statsOf(report: Report): Stat[] {
  const { completed, waiting, handling, onTimeShare, late } = report.total;
  const href = completedPage(report);
  const times = Object.entries({
    'Median waiting time': waiting,
    'Median handling time': handling,
  }).map(([label, { median, p90 }]) => ({
    label,
    value: formatDuration(median),
    note: `90% within ${formatDuration(p90)}`,
    href,
  }));
  return [
    { label: 'Completed', value: formatCount(completed), note: 'Tasks in this period', href },
    ...times,
    {
      label: 'On time',
      value: formatShare(onTimeShare),
      note: onTimeShare === null ? 'None had a due date' : `${formatCount(late)} late`,
      href: late > 0 ? completedPage(report, { overdue: true }) : href,
    },
  ];
}

function Breakdown(): ReactNode {
  const [, update] = useUrlState();
  const by = useUrlChoice('by', DIMENSIONS);
  const period = usePeriod();
  const tabs = (Object.keys(DIMENSIONS) as ReportDimension[]).map((value) => ({
    value,
    label: `By ${value}`,
    content: <ReportTable by={value} />,
  }));
  return (
    <Section
      title="Breakdown"
      actions={<ExportLink href={apiUrl('/reports/export', { ...period, by })} />}
    >
      <Tabs
        label="Breakdown"
        tabs={tabs}
        value={by}
        onValueChange={(value) => update({ by: value })}
      />
    </Section>
  );
}

export function ReportsScreen(): ReactNode {
  const query = useReport('process');
  const { from, before } = usePeriod();
  return (
    <Page
      title="Reports"
      description="Waiting runs from a task’s creation to its claim, and handling from there to its completion."
      actions={
        <>
          <ReportSwitch current="Tasks" />
          <PeriodFilter />
        </>
      }
    >
      {from >= before ? (
        <Notice tone="warning">The period must start before it ends.</Notice>
      ) : (
        <Loaded query={query}>
          {(report) =>
            report.total.completed === 0 ? (
              <Card>
                <EmptyState icon={ChartColumn} title="Nothing was completed in this period">
                  Choose a longer one.
                </EmptyState>
              </Card>
            ) : (
              <>
                {!report.exact && (
                  <Notice>
                    With this many tasks, times are within 5% and the period is whole days in UTC:{' '}
                    <Time value={report.from} /> to <Time value={report.before} />.
                  </Notice>
                )}
                <Stats label="Totals" stats={statsOf(report)} />
                {report.items.length > 0 && <HeatMap processes={report.items} />}
                <Breakdown />
              </>
            )
          }
        </Loaded>
      )}
    </Page>
  );
}
