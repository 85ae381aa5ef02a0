import type { Metadata } from 'next';

export { ImportScreen as default } from '@/components/console/people/directory/import-screen';

export const metadata: Metadata = { title: 'Import people' };
