import type { ReactNode } from 'react';
import { useSessionEnded } from '@/components/client/api/session-state';
import { buttonClass } from '../ui/button';
import { Notice } from '../ui/notice';

/** Signing in happens in another tab: leaving this one would lose what is typed in it. */
export function SessionNotice(): ReactNode {
  if (!useSessionEnded()) return null;
  const signIn = (
    <a href="/sign-in" target="_blank" className={buttonClass({ size: 'sm' })}>
      Sign in again
    </a>
  );
  return (
    <Notice tone="warning" className="rounded-none" action={signIn}>
      Your session has ended. Sign in again in a new tab, then carry on here: what you typed is
      kept.
    </Notice>
  );
}
