import type { Metadata } from 'next';

export { GroupsScreen as default } from '@/components/console/people/directory/groups-screen';

export const metadata: Metadata = { title: 'Groups' };
