import type { Metadata } from 'next';

export { ImportScreen as default } from '@/components/directory/import-screen';

export const metadata: Metadata = { title: 'Import people' };
