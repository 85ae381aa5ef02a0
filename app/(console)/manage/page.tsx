import type { Metadata } from 'next';

export { OverviewScreen as default } from '@/components/overview/overview-screen';

export const metadata: Metadata = { title: 'Overview' };
