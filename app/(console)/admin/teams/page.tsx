import type { Metadata } from 'next';

export { TeamsScreen as default } from '@/components/console/people/teams/teams-screen';

export const metadata: Metadata = { title: 'Teams' };
