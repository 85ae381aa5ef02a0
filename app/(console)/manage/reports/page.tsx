import type { Metadata } from 'next';

export { ReportsScreen as default } from '@/components/console/insight/reports/reports-screen';

export const metadata: Metadata = { title: 'Reports' };
