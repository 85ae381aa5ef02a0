import Link from 'next/link';
import type { ComponentProps, ReactNode } from 'react';
import { cn } from '@/components/ui/cn';

/** For tables in which nearly everything is a link. */
export function QuietLink({ className, ...props }: ComponentProps<typeof Link>): ReactNode {
  return (
    <Link
      prefetch={false}
      className={cn('rounded-sm underline-offset-2 hover:underline', className)}
      {...props}
    />
  );
}
