import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { InstanceScreen } from '@/components/console/processes/instances/instance-screen';

export const metadata: Metadata = { title: 'Instance' };

export default async function InstancePage({
  params,
}: {
  params: Promise<{ id: string }>;
}): Promise<ReactNode> {
  return <InstanceScreen id={decodeURIComponent((await params).id)} />;
}
