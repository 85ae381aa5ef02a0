import { Inbox } from 'lucide-react';
import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { useMe } from '../api/use-me';
import { Logo } from '../ui/logo';
import { AccountMenu } from './account-menu';
import { consoleSections } from './destinations';
import { NavLink, NavSection } from './nav';

export function Sidebar(): ReactNode {
  const { access } = useMe();
  const pathname = usePathname();
  const isCurrent = (href: string): boolean =>
    pathname === href || (href !== '/manage' && pathname.startsWith(`${href}/`));

  return (
    <div className="flex h-full flex-col">
      <div className="flex h-14 shrink-0 items-center pr-2 pl-4">
        <Logo />
      </div>
      <nav aria-label="Main" className="grow space-y-4 overflow-y-auto px-2 pb-2">
        <NavSection>
          <NavLink href="/" label="Mine" icon={Inbox} current={pathname === '/'} />
        </NavSection>
        {consoleSections(access).map(({ title, destinations }) => (
          <NavSection key={title} title={title}>
            {destinations.map((destination) => (
              <NavLink
                key={destination.href}
                {...destination}
                current={isCurrent(destination.href)}
              />
            ))}
          </NavSection>
        ))}
      </nav>
      <div className="p-2">
        <AccountMenu />
      </div>
    </div>
  );
}
