import type { Metadata } from 'next';

export { GroupsScreen as default } from '@/components/directory/groups-screen';

export const metadata: Metadata = { title: 'Groups' };
