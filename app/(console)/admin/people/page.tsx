import type { Metadata } from 'next';

export { PeopleScreen as default } from '@/components/console/people/directory/people-screen';

export const metadata: Metadata = { title: 'People' };
