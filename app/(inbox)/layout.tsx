import type { ReactNode } from 'react';
import { Inbox } from '@/components/inbox/lists/inbox';
import { AppFrame } from '@/components/shell/app-frame';

/** The inbox reads the URL itself, so that opening a task keeps the list and its scroll position. */
export default function InboxLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <AppFrame>
      <Inbox />
      {children}
    </AppFrame>
  );
}
