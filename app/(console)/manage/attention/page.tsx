import type { Metadata } from 'next';

export { AttentionScreen as default } from '@/components/attention/attention-screen';

export const metadata: Metadata = { title: 'Needs attention' };
