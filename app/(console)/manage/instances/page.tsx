import type { Metadata } from 'next';

export { InstancesScreen as default } from '@/components/instances/instances-screen';

export const metadata: Metadata = { title: 'Instances' };
