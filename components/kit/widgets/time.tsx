'use client';

import type { ReactNode } from 'react';
import { useMe } from '@/components/client/api/use-me';
import { formatAge, formatRelative, formatTime, type TimeStyle } from '@/components/ui/format-time';
import { useNow } from '@/components/ui/use-now';

const FROM_NOW = { relative: formatRelative, age: formatAge };

interface TimeProps {
  value: string;
  format?: TimeStyle | 'relative' | 'age';
  className?: string;
}

export function Time({ value, format = 'dateTime', className }: TimeProps): ReactNode {
  const me = useMe();
  const now = useNow();
  return (
    <time dateTime={value} title={formatTime(value, me, 'full')} className={className}>
      {format === 'relative' || format === 'age'
        ? FROM_NOW[format](value, now)
        : formatTime(value, me, format)}
    </time>
  );
}
