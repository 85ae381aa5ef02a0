import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { PersonScreen } from '@/components/console/people/directory/person-screen';

export const metadata: Metadata = { title: 'Person' };

export default async function PersonPage({
  params,
}: {
  params: Promise<{ id: string }>;
}): Promise<ReactNode> {
  return <PersonScreen id={decodeURIComponent((await params).id)} />;
}
