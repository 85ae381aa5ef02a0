import type { Metadata } from 'next';

export { OwnAbsenceScreen as default } from '@/components/absences/absence-screens';

export const metadata: Metadata = { title: 'Absence' };
