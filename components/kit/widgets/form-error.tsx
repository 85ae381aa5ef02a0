'use client';

import { useState, type ReactNode } from 'react';
import { fieldError, hasCode } from '@/components/client/api/api-error';
import { FormFailure } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';

/** Gives the fields inside it their part of a failure, and shows the rest under them. */
export function FormErrors({
  error,
  children,
}: {
  error: Error | null;
  children: ReactNode;
}): ReactNode {
  const [shown, setShown] = useState<string[]>([]);
  const faults = hasCode(error, 'invalid_request') ? error.errors : [];
  const rest = new Set(faults.length ? faults.map(({ message }) => message) : [error?.message]);
  const unshown = [...rest].filter((message) => message && !shown.includes(message));
  return (
    <FormFailure value={{ messageAt: (path) => fieldError(error, path), setShown }}>
      {children}
      {unshown.length > 0 && <Notice tone="danger">{unshown.slice(0, 3).join(' ')}</Notice>}
    </FormFailure>
  );
}
