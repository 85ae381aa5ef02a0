import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { GroupScreen } from '@/components/console/people/directory/group-screen';

export const metadata: Metadata = { title: 'Group' };

export default async function GroupPage({
  params,
}: {
  params: Promise<{ id: string }>;
}): Promise<ReactNode> {
  return <GroupScreen id={decodeURIComponent((await params).id)} />;
}
