import type { Metadata } from 'next';

export { QueuesScreen as default } from '@/components/console/work/queues/queues-screen';

export const metadata: Metadata = { title: 'Queues' };
