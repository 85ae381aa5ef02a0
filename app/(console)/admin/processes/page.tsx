import type { Metadata } from 'next';

export { ProcessesScreen as default } from '@/components/console/processes/models/processes-screen';

export const metadata: Metadata = { title: 'Processes' };
