import type { ReactNode } from 'react';
import type { InstanceHeader } from '@/lib/processes/instances/schemas';
import { counted } from '@/components/ui/format-figures';
import { Badge } from '@/components/ui/badge';

const LOOKS = {
  active: { label: 'Active', tone: 'accent' },
  completed: { label: 'Completed', tone: 'success' },
  cancelled: { label: 'Cancelled', tone: 'neutral' },
} as const;

export function InstanceStatus({
  status,
  unfolding,
  incidentCount,
}: Pick<InstanceHeader, 'status' | 'unfolding'> & { incidentCount: number }): ReactNode {
  return (
    <span className="inline-flex flex-wrap gap-1 tracking-normal md:flex-nowrap">
      <Badge tone={LOOKS[status].tone}>{LOOKS[status].label}</Badge>
      {unfolding && (
        <Badge tone="warning">{status === 'active' ? 'Unfolding' : 'Winding up'}</Badge>
      )}
      {incidentCount > 0 && <Badge tone="danger">{counted(incidentCount, 'incident')}</Badge>}
    </span>
  );
}
