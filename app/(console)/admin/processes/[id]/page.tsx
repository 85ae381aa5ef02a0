import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ProcessScreen } from '@/components/console/processes/models/process-screen';

export const metadata: Metadata = { title: 'Process' };

export default async function ProcessPage({
  params,
}: {
  params: Promise<{ id: string }>;
}): Promise<ReactNode> {
  return <ProcessScreen id={decodeURIComponent((await params).id)} />;
}
