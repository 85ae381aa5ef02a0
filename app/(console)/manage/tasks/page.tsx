import type { Metadata } from 'next';

export { AllTasksScreen as default } from '@/components/console/work/all-tasks/all-tasks-screen';

export const metadata: Metadata = { title: 'All tasks' };
