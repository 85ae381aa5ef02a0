import type { ReactNode } from 'react';
import { ACCESS_LEVELS, type Access } from '@/engine/base/actor';
import { Badge, type Tone } from '@/components/ui/badge';
import { Options } from '@/components/ui/input';

export const ACCESS: Record<Access, { label: string; tone: Tone; means: string }> = {
  worker: { label: 'Worker', tone: 'neutral', means: 'Starts processes and works on tasks.' },
  auditor: {
    label: 'Auditor',
    tone: 'neutral',
    means: 'Also reads every task, instance and report, and the audit log, without their data.',
  },
  manager: {
    label: 'Manager',
    tone: 'info',
    means: 'Also sees and moves the tasks of every department, without their data.',
  },
  admin: {
    label: 'Admin',
    tone: 'accent',
    means: 'Also manages people, processes and their data.',
  },
};

export function AccessBadge({ access }: { access: Access }): ReactNode {
  return <Badge tone={ACCESS[access].tone}>{ACCESS[access].label}</Badge>;
}

export function AccessOptions(): ReactNode {
  return <Options of={ACCESS_LEVELS.map((level) => [level, ACCESS[level].label])} />;
}
