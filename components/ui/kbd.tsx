import type { ReactNode } from 'react';
import { cn } from './cn';

/** A `decorative` key is a hint inside a control: no part of its name, and absent on phones. */
export function Kbd({
  decorative,
  children,
}: {
  decorative?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <kbd
      aria-hidden={decorative}
      className={cn(
        'inline-flex h-4.5 min-w-4.5 items-center justify-center rounded-sm border border-current/25 px-1 font-sans text-[11px] font-medium',
        decorative && 'max-md:hidden',
      )}
    >
      {children}
    </kbd>
  );
}
