import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Batches' };

export { BatchesScreen as default } from '@/components/console/processes/changes/batches-screen';
