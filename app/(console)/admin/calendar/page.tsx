import type { Metadata } from 'next';

export { CalendarScreen as default } from '@/components/calendar/calendar-screen';

export const metadata: Metadata = { title: 'Calendar' };
