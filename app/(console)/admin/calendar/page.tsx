import type { Metadata } from 'next';

export { CalendarScreen as default } from '@/components/console/settings/calendar/calendar-screen';

export const metadata: Metadata = { title: 'Calendar' };
