import type { ReactNode } from 'react';
import { cn } from '@/components/ui/cn';
import type { TaskDraft } from './use-draft';

const WORDS = {
  idle: null,
  saving: 'Saving…',
  saved: 'Draft saved',
  unsent: 'Draft kept in this browser only',
};

export function DraftStatus({ state, from }: Pick<TaskDraft, 'state' | 'from'>): ReactNode {
  return (
    <p className={cn('text-xs empty:hidden', state === 'unsent' ? 'text-warning' : 'text-muted')}>
      {from && state === 'saved' ? `Draft left by ${from}` : WORDS[state]}
    </p>
  );
}
