import type { Metadata } from 'next';

export { DataScreen as default } from '@/components/data/data-screen';

export const metadata: Metadata = { title: 'Data' };
