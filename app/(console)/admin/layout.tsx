import type { ReactNode } from 'react';
import { requirePageActor } from '@/lib/people/sign-in/require-page-actor';

export default async function AdminLayout({
  children,
}: {
  children: ReactNode;
}): Promise<ReactNode> {
  await requirePageActor('admin');
  return children;
}
