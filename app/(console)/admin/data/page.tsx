import type { Metadata } from 'next';

export { DataScreen as default } from '@/components/console/settings/data/data-screen';

export const metadata: Metadata = { title: 'Data' };
