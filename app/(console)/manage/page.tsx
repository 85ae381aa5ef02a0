import type { Metadata } from 'next';

export { OverviewScreen as default } from '@/components/console/insight/overview/overview-screen';

export const metadata: Metadata = { title: 'Overview' };
