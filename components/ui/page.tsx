import { ChevronLeft } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { cn } from './cn';

interface HeadingProps {
  title: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
}

interface PageProps extends HeadingProps {
  back?: { href: string; label: string };
  /** For settings and other forms. */
  narrow?: boolean;
  children?: ReactNode;
}

/** A console page: its header, then its children with even gaps. */
export function Page({
  title,
  description,
  actions,
  back,
  narrow,
  children,
}: PageProps): ReactNode {
  return (
    <div
      className={cn(
        'mx-auto flex w-full flex-col gap-6 px-4 py-5 md:p-8',
        narrow ? 'max-w-3xl' : 'max-w-7xl',
      )}
    >
      <header className="flex flex-wrap items-end justify-between gap-3">
        <div className="min-w-0 space-y-1 wrap-anywhere">
          {back && (
            <Link
              href={back.href}
              className="-ml-1 inline-flex h-6 items-center gap-0.5 text-muted hover:text-ink touch:h-11"
            >
              <ChevronLeft />
              {back.label}
            </Link>
          )}
          <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
          {description && <p className="max-w-2xl text-muted">{description}</p>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

export function Section({
  title,
  description,
  actions,
  children,
}: HeadingProps & { children: ReactNode }): ReactNode {
  return (
    <section className="flex min-w-0 flex-col gap-3">
      <div className="flex flex-wrap items-end justify-between gap-2">
        <div>
          <h2 className="text-base font-semibold">{title}</h2>
          {description && <p className="text-muted">{description}</p>}
        </div>
        {actions && <div className="flex items-center gap-2">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

export function Card({
  className,
  children,
}: {
  className?: string;
  children: ReactNode;
}): ReactNode {
  return <div className={cn('rounded-lg border bg-surface p-4', className)}>{children}</div>;
}
