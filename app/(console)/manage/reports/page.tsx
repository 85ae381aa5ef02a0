import type { Metadata } from 'next';

export { ReportsScreen as default } from '@/components/reports/reports-screen';

export const metadata: Metadata = { title: 'Reports' };
