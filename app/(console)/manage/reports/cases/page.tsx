import type { Metadata } from 'next';

export { CaseReportScreen as default } from '@/components/console/insight/case-reports/case-report-screen';

export const metadata: Metadata = { title: 'Reports on cases' };
