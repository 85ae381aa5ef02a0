import type { Metadata } from 'next';

export { CoverScreen as default } from '@/components/account/absences/absence-screens';

export const metadata: Metadata = { title: 'Cover' };
