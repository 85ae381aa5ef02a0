import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { useUrlState } from '../api/use-url-state';
import { NavLink, NavSection } from '../shell/nav';
import { SavedViews } from '../views/saved-views';
import { useSavedViews } from '../views/use-saved-views';
import { readListState } from './list-state';
import { isInboxPath } from './navigation';
import { useCounts } from './use-counts';
import { queuePlaces, viewPlaces, type Place } from './views';

export function InboxNav(): ReactNode {
  const counts = useCounts();
  const [params] = useUrlState();
  const saved = useSavedViews().shown;
  const shown = isInboxPath(usePathname()) && !saved ? readListState(params) : null;
  const link = ({ view, queue, ...place }: Place): ReactNode => (
    <NavLink key={place.href} {...place} current={shown?.view === view && shown.queue === queue} />
  );
  const queues = queuePlaces(counts);
  return (
    <>
      <NavSection>{viewPlaces(counts).map(link)}</NavSection>
      {queues.length > 0 && <NavSection title="My queues">{queues.map(link)}</NavSection>}
      <SavedViews />
    </>
  );
}
