import type { Metadata } from 'next';

export { PeopleScreen as default } from '@/components/directory/people-screen';

export const metadata: Metadata = { title: 'People' };
