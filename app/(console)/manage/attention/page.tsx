import type { Metadata } from 'next';

export { AttentionScreen as default } from '@/components/console/work/attention/attention-screen';

export const metadata: Metadata = { title: 'Needs attention' };
