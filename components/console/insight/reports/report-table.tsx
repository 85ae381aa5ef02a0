import type { ReactNode } from 'react';
import type { Report, ReportDimension, ReportRow } from '@/lib/oversight/reports/schemas';
import { Bar } from '@/components/console/shared/bar';
import { formatCount, formatDuration, formatShare } from '@/components/ui/format-figures';
import { QuietLink } from '@/components/console/shared/quiet-link';
import { Person } from '@/components/ui/avatar';
import { Loaded } from '@/components/ui/states';
import { Table, type Column } from '@/components/ui/table';
import { completedPage, useReport } from './use-report';

export const DIMENSIONS = {
  process: { header: 'Process', filter: 'processId' },
  step: { header: 'Step', filter: 'processId' },
  queue: { header: 'Queue', filter: 'queue' },
  person: { header: 'Person', filter: 'completedBy' },
};

const FIGURE = 'w-0 text-right whitespace-nowrap';

function timeColumns(measure: 'waiting' | 'handling', rows: ReportRow[]): Column<ReportRow>[] {
  const longest = Math.max(...rows.map((row) => row[measure].median ?? 0));
  return [
    {
      header: `Median ${measure}`,
      className: `${FIGURE} lg:pl-8`,
      cell: ({ [measure]: { median } }) => (
        <span className="flex items-center justify-end gap-2">
          <Bar share={(median ?? 0) / longest} className="w-14 max-lg:hidden" />
          <span className="min-w-16">{formatDuration(median)}</span>
        </span>
      ),
    },
    {
      header: `90th percentile of ${measure}`,
      headerContent: <span aria-hidden>90% within</span>,
      className: `${FIGURE} text-muted`,
      cell: (row) => formatDuration(row[measure].p90),
    },
  ];
}

function columnsOf(by: ReportDimension, report: Report): Column<ReportRow>[] {
  const { header, filter } = DIMENSIONS[by];
  const tasks = ({ id, elementId }: ReportRow, more = {}): string =>
    completedPage(report, { [filter]: id, elementId, ...more });
  return [
    {
      header,
      className: 'max-w-0 min-w-40',
      cell: (row) => (
        <QuietLink href={tasks(row)} className="block truncate py-0.5 font-medium">
          {by === 'person' ? <Person name={row.name} /> : (row.elementName ?? row.name)}
          {by === 'step' && (
            <span className="truncate font-normal text-muted max-sm:block max-sm:text-xs">
              <span className="max-sm:hidden"> · </span>
              {row.name}
            </span>
          )}
        </QuietLink>
      ),
    },
    { header: 'Completed', className: FIGURE, cell: ({ completed }) => formatCount(completed) },
    ...timeColumns('waiting', report.items),
    ...timeColumns('handling', report.items),
    {
      header: 'On time',
      className: `${FIGURE} lg:pl-8`,
      cell: ({ onTimeShare }) => formatShare(onTimeShare),
    },
    {
      header: 'Late',
      className: FIGURE,
      cell: (row) =>
        row.late === 0 ? (
          <span className="text-muted">0</span>
        ) : (
          <QuietLink
            href={tasks(row, { overdue: true })}
            className="inline-block min-w-6 py-0.5 font-medium text-danger"
          >
            {formatCount(row.late)}
          </QuietLink>
        ),
    },
  ];
}

export function ReportTable({ by }: { by: ReportDimension }): ReactNode {
  return (
    <Loaded query={useReport(by)}>
      {(report) =>
        report.count === 0 ? (
          <p className="rounded-lg border p-6 text-center text-muted">
            None of these tasks belonged to a {by}.
          </p>
        ) : (
          <div className="space-y-2">
            <Table
              label={`Report by ${by}`}
              columns={columnsOf(by, report)}
              rows={report.items}
              rowKey={({ id, elementId }) => `${id} ${elementId}`}
            />
            {report.count > report.items.length && (
              <p className="text-xs text-muted">
                The {report.items.length} busiest of {formatCount(report.count)}. The export has
                them all.
              </p>
            )}
          </div>
        )
      }
    </Loaded>
  );
}
