import type { Metadata } from 'next';

export { IntegrationsScreen as default } from '@/components/console/settings/distribution/integrations-screen';

export const metadata: Metadata = { title: 'Integrations' };
