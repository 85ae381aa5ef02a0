import type { Metadata } from 'next';

export { ProcessesScreen as default } from '@/components/processes/processes-screen';

export const metadata: Metadata = { title: 'Processes' };
