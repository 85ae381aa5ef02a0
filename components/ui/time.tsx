'use client';

import type { ReactNode } from 'react';
import { useMe } from '../api/use-me';
import { formatRelative, formatTime, type TimeStyle } from './format-time';
import { useNow } from './use-now';

interface TimeProps {
  value: string;
  format?: TimeStyle | 'relative';
  className?: string;
}

export function Time({ value, format = 'dateTime', className }: TimeProps): ReactNode {
  const me = useMe();
  const now = useNow();
  return (
    <time dateTime={value} title={formatTime(value, me, 'full')} className={className}>
      {format === 'relative' ? formatRelative(value, now) : formatTime(value, me, format)}
    </time>
  );
}
