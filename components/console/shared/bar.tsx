import type { ReactNode } from 'react';
import { cn } from '@/components/ui/cn';

/** Decoration beside a figure, for comparing rows at a glance. `share` is from 0 to 1. */
export function Bar({ share, className }: { share: number; className?: string }): ReactNode {
  return (
    <span aria-hidden className={cn('block h-1 overflow-hidden rounded-full bg-hover', className)}>
      <span
        className="block h-full rounded-full bg-accent/70"
        style={{ width: `${(share || 0) * 100}%` }}
      />
    </span>
  );
}
