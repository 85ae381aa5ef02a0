import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { MigrationScreen } from '@/components/console/processes/changes/migration-screen';

export const metadata: Metadata = { title: 'Migrate' };

export default async function MigrationPage({
  params,
}: {
  params: Promise<{ id: string }>;
}): Promise<ReactNode> {
  return <MigrationScreen processId={decodeURIComponent((await params).id)} />;
}
