import type { PropsWithChildren, ReactNode } from 'react';
import { requirePageActor } from '@/lib/people/sign-in/require-page-actor';

export default async function AuditLayout({ children }: PropsWithChildren): Promise<ReactNode> {
  await requirePageActor('audit.read');
  return children;
}
