import { usePathname, useRouter } from 'next/navigation';

export const isInboxPath = (pathname: string): boolean => /^\/($|tasks\/|cases\/)/.test(pathname);

export function useOpenTaskId(): string | null {
  return /^\/tasks\/([^/]+)/.exec(usePathname())?.[1] ?? null;
}

/** Opens a task beside the list that is showing, or closes it. No request is made for the page. */
export function showTask(id: string | null, how: 'pushState' | 'replaceState' = 'pushState'): void {
  history[how](null, '', (id ? `/tasks/${id}` : '/') + location.search);
}

export function useOpenCaseId(): string | null {
  return /^\/cases\/([^/]+)/.exec(usePathname())?.[1] ?? null;
}

/** The same for a case. */
export function showCase(id: string, how: 'pushState' | 'replaceState' = 'pushState'): void {
  history[how](null, '', `/cases/${id}${location.search}`);
}

/** Goes anywhere; within the inbox, at once. */
export function useNavigate(): (href: string) => void {
  const router = useRouter();
  return (href) => {
    const staysInInbox = [location, new URL(href, location.href)].every(({ pathname }) =>
      isInboxPath(pathname),
    );
    if (staysInInbox) history.pushState(null, '', href);
    else router.push(href);
  };
}
