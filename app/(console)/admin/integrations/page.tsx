import type { Metadata } from 'next';

export { IntegrationsScreen as default } from '@/components/distribution/integrations-screen';

export const metadata: Metadata = { title: 'Integrations' };
