import type { LucideIcon } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useNavigate } from './navigation';

interface NavLinkProps {
  href: string;
  label: string;
  icon: LucideIcon;
  current: boolean;
  count?: string;
}

export function NavLink({ label, icon: Icon, current, count, href }: NavLinkProps): ReactNode {
  const navigate = useNavigate();
  return (
    <li>
      <Link
        prefetch={false}
        aria-current={current ? 'page' : undefined}
        className="flex h-7 items-center gap-2 rounded-md px-2 font-medium text-muted -outline-offset-2 hover:bg-hover hover:text-ink aria-[current]:bg-line aria-[current]:text-ink touch:h-11"
        href={href}
        onNavigate={(event) => {
          event.preventDefault();
          navigate(href);
        }}
      >
        <Icon />
        <span className="grow truncate">{label}</span>
        {count && <span className="text-xs font-normal tabular-nums"> {count}</span>}
      </Link>
    </li>
  );
}

export function NavSection({
  title,
  children,
}: {
  title?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div>
      {title && <p className="px-2 pb-1 text-xs text-muted">{title}</p>}
      <ul aria-label={title} className="space-y-px">
        {children}
      </ul>
    </div>
  );
}
