import type { Metadata } from 'next';

export { NotificationSettingsScreen as default } from '@/components/inbox/notifications/settings-screen';

export const metadata: Metadata = { title: 'Notifications' };
