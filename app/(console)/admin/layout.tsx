import type { PropsWithChildren, ReactNode } from 'react';
import { requirePageActor } from '@/lib/people/sign-in/require-page-actor';

export default async function AdminLayout({ children }: PropsWithChildren): Promise<ReactNode> {
  await requirePageActor('settings.change');
  return children;
}
