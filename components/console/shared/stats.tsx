import Link from 'next/link';
import type { ReactNode } from 'react';
import { cn } from '@/components/ui/cn';

export interface Stat {
  label: string;
  value: ReactNode;
  note: ReactNode;
  href: string;
  /** The figure's colour. */
  className?: string;
}

/** A row of headline figures, each of which leads to its tasks. */
export function Stats({ label, stats }: { label: string; stats: Stat[] }): ReactNode {
  return (
    <ul
      aria-label={label}
      className="flex flex-wrap gap-px overflow-hidden rounded-lg border bg-line"
    >
      {stats.map(({ label, value, note, href, className }) => (
        <li key={label} className="min-w-0 grow basis-36">
          <Link
            href={href}
            prefetch={false}
            className="flex h-full flex-col gap-0.5 bg-surface px-4 py-3.5 -outline-offset-2 hover:bg-subtle"
          >
            <span className="font-medium">{label}</span>
            <span className={cn('text-2xl font-semibold tracking-tight tabular-nums', className)}>
              {value}
            </span>
            <span className="text-xs text-muted">{note}</span>
          </Link>
        </li>
      ))}
    </ul>
  );
}
