import type { Metadata } from 'next';

export { IncidentsScreen as default } from '@/components/incidents/incidents-screen';

export const metadata: Metadata = { title: 'Incidents' };
