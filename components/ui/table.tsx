import type { ReactNode } from 'react';
import { cn } from './cn';

export interface Column<Row> {
  header: string;
  /** Shown in place of the header's text, such as a select-all box; `null` shows nothing. */
  headerContent?: ReactNode;
  cell: (row: Row) => ReactNode;
  /** For the header and the cells: `text-right`, `w-0`, `max-md:hidden`. */
  className?: string;
}

export interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: readonly Row[];
  rowKey: (row: Row) => string;
}

export function Table<Row>({ label, columns, rows, rowKey }: TableProps<Row>): ReactNode {
  return (
    // Focusable, so that a keyboard can scroll it sideways.
    <div
      role="group"
      aria-label={label}
      tabIndex={0}
      className="relative overflow-x-auto rounded-lg border"
    >
      <table aria-label={label} className="w-full text-left [&_:is(time,.text-right)]:tabular-nums">
        <thead className="bg-subtle text-xs whitespace-nowrap text-muted">
          <tr>
            {columns.map(({ header, headerContent, className }) => (
              <th key={header} scope="col" className={cn('h-9 px-3 font-medium', className)}>
                <span className={headerContent === undefined ? undefined : 'sr-only'}>
                  {header}
                </span>
                {headerContent}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={rowKey(row)} className="border-t hover:bg-subtle">
              {columns.map(({ header, cell, className }) => (
                <td key={header} className={cn('h-11 px-3 py-1.5', className)}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
