import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { BatchScreen } from '@/components/console/processes/changes/batches-screen';

export const metadata: Metadata = { title: 'Batch' };

export default async function BatchPage({
  params,
}: {
  params: Promise<{ id: string }>;
}): Promise<ReactNode> {
  return <BatchScreen id={(await params).id} />;
}
