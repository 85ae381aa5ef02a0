'use client';

import { createContext, use, useLayoutEffect, useState, type ReactNode } from 'react';
import { fieldError, hasCode } from '@/components/client/api/api-error';
import { Notice } from '@/components/ui/notice';

const Failure = createContext<{
  error: Error | null;
  setShown: (change: (messages: string[]) => string[]) => void;
} | null>(null);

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
    <Failure value={{ error, setShown }}>
      {children}
      {unshown.length > 0 && <Notice tone="danger">{unshown.slice(0, 3).join(' ')}</Notice>}
    </Failure>
  );
}

/** Keeps the form from repeating messages that the caller shows. */
export function useShownErrors(messages: string[]): void {
  const setShown = use(Failure)?.setShown;
  const text = messages.join('\0');
  useLayoutEffect(() => {
    if (!text) return;
    const own = text.split('\0');
    setShown?.((all) => [...all, ...own]);
    return () =>
      setShown?.((all) => own.reduce((left, one) => left.toSpliced(left.indexOf(one), 1), all));
  }, [setShown, text]);
}

/** The message that a field shows: its own, or else what the form's failure says about `path`. */
export function useFieldError(path: string | undefined, own?: string | null): string | undefined {
  const failure = use(Failure);
  const message = own ?? (path && fieldError(failure?.error, path));
  useShownErrors(message ? [message] : []);
  return message;
}
