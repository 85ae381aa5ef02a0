import type { Metadata } from 'next';

export { IncidentsScreen as default } from '@/components/console/processes/incidents/incidents-screen';

export const metadata: Metadata = { title: 'Incidents' };
