import { ChevronDown, Search } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { cn } from './cn';

// Phones zoom in on a focused control whose text is under 16 pixels.
export const controlClass =
  'h-8 w-full min-w-0 rounded-md border border-control/60 bg-surface px-2.5 text-ink shadow-control -outline-offset-1 placeholder:text-muted hover:border-control disabled:bg-subtle disabled:text-muted aria-invalid:border-danger touch:min-h-11 pointer-coarse:text-lg';

export function Input({ className, ...props }: ComponentProps<'input'>): ReactNode {
  return <input className={cn(controlClass, className)} {...props} />;
}

export function SearchInput({
  className,
  ...props
}: ComponentProps<'input'> & { 'aria-label': string }): ReactNode {
  return (
    <div className={cn('relative', className)}>
      <Search className="pointer-events-none absolute top-1/2 left-2.5 size-3.5 -translate-y-1/2 text-muted" />
      <Input type="search" autoComplete="off" className="border-line-strong pl-8" {...props} />
    </div>
  );
}

export function Textarea({ className, ...props }: ComponentProps<'textarea'>): ReactNode {
  return (
    <textarea rows={3} className={cn(controlClass, 'block h-auto py-1.5', className)} {...props} />
  );
}

export function Select({ className, ...props }: ComponentProps<'select'>): ReactNode {
  return (
    <div className={cn('relative', className)}>
      <select className={cn(controlClass, 'appearance-none pr-8')} {...props} />
      <ChevronDown className="pointer-events-none absolute top-1/2 right-2 -translate-y-1/2 text-muted" />
    </div>
  );
}

/** A `Select`'s choices, each as its value and its label. */
export function Options({ of }: { of: [string | number, ReactNode][] }): ReactNode {
  return of.map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}

/** Without a `label`, give it an `aria-label`. */
export function Checkbox({
  label,
  className,
  ...props
}: ComponentProps<'input'> & { label?: ReactNode }): ReactNode {
  return (
    <label
      className={cn(
        'inline-flex min-h-6 min-w-6 cursor-pointer items-center gap-2 touch:min-h-11 touch:min-w-11',
        className,
      )}
    >
      <input type="checkbox" className="size-4 shrink-0 cursor-pointer accent-accent" {...props} />
      {label}
    </label>
  );
}
