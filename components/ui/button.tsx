import { LoaderCircle, type LucideIcon } from 'lucide-react';
import Link from 'next/link';
import type { ComponentProps, ReactNode } from 'react';
import { cn } from './cn';

const VARIANTS = {
  primary: 'bg-accent text-on-accent shadow-control hover:bg-accent-hover',
  secondary: 'border border-line-strong bg-raised shadow-control hover:bg-hover',
  ghost: 'text-muted hover:bg-hover hover:text-ink aria-expanded:bg-hover',
  danger: 'border border-danger/30 bg-danger-soft text-danger hover:border-danger',
};
const SIZES = { sm: 'h-7 px-2 text-xs', md: 'h-8 px-3' };

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  className?: string;
}

/** For a plain `<a>`, such as a download, that should look like a button. */
export function buttonClass({ variant = 'secondary', size = 'md', className }: Look = {}): string {
  return cn(
    'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap',
    'disabled:pointer-events-none disabled:opacity-50 touch:min-h-11 touch:min-w-11',
    VARIANTS[variant],
    SIZES[size],
    className,
  );
}

type ButtonProps = ComponentProps<'button'> &
  Look & {
    icon?: LucideIcon;
    busy?: boolean;
    /** Whether the second click of a double click counts, as it does when zooming. */
    repeats?: boolean;
  };

export function Button({
  variant,
  size,
  className,
  icon: Icon,
  busy,
  repeats,
  children,
  onClick,
  ...props
}: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={buttonClass({ variant, size, className })}
      // A busy button ignores clicks but is not `disabled`, which would drop the keyboard's focus.
      aria-disabled={busy || undefined}
      onClick={(event) =>
        busy || (event.detail > 1 && !repeats) ? event.preventDefault() : onClick?.(event)
      }
      {...props}
    >
      {busy ? <LoaderCircle className="animate-spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({
  label,
  className,
  ...props
}: ButtonProps & { icon: LucideIcon; label: string }): ReactNode {
  return (
    <Button
      variant="ghost"
      aria-label={label}
      title={label}
      className={cn('aspect-square px-0', className)}
      {...props}
    />
  );
}

export function ButtonLink({
  variant,
  size,
  className,
  ...props
}: ComponentProps<typeof Link> & Look): ReactNode {
  return <Link className={buttonClass({ variant, size, className })} {...props} />;
}
