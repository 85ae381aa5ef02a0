import { Compass } from 'lucide-react';
import type { ReactNode } from 'react';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/states';

export default function NotFound(): ReactNode {
  return (
    <main className="grid min-h-dvh place-items-center">
      <h1 className="sr-only">Page not found</h1>
      <EmptyState
        icon={Compass}
        title="There is no such page"
        action={<ButtonLink href="/">Go to my tasks</ButtonLink>}
      >
        The link may be mistyped, or the page may need a higher access level than yours.
      </EmptyState>
    </main>
  );
}
