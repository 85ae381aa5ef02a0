import type { Metadata } from 'next';

export { InstancesScreen as default } from '@/components/console/processes/instances/instances-screen';

export const metadata: Metadata = { title: 'Instances' };
