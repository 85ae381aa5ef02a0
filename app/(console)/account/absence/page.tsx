import type { Metadata } from 'next';

export { OwnAbsenceScreen as default } from '@/components/account/absences/absence-screens';

export const metadata: Metadata = { title: 'Absence' };
