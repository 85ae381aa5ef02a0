import type { Metadata } from 'next';

export { AuditScreen as default } from '@/components/console/insight/audit/audit-screen';

export const metadata: Metadata = { title: 'Audit log' };
