import type { PropsWithChildren, ReactNode } from 'react';
import { requirePageActor } from '@/lib/people/sign-in/require-page-actor';

export default async function QueuesLayout({ children }: PropsWithChildren): Promise<ReactNode> {
  await requirePageActor('work.manage');
  return children;
}
