import { Bookmark, UsersRound } from 'lucide-react';
import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { queryString } from '../api/client';
import { isInboxPath } from '../inbox/navigation';
import { NavLink, NavSection } from '../shell/nav';
import { useSavedViews } from './use-saved-views';

export function SavedViews(): ReactNode {
  const { views, shown } = useSavedViews();
  const inInbox = isInboxPath(usePathname());
  if (!views.length) return null;
  return (
    <NavSection title="Saved views">
      {views.map((view) => (
        <NavLink
          key={view.id}
          href={`/${queryString(view.filters)}`}
          label={view.name}
          icon={view.shared ? UsersRound : Bookmark}
          current={inInbox && view === shown}
        />
      ))}
    </NavSection>
  );
}
