import type { Metadata } from 'next';

export { AccountScreen as default } from '@/components/account/profile/account-screen';

export const metadata: Metadata = { title: 'Account' };
