import type { ReactNode } from 'react';
import type { InstanceHeader } from '@/lib/processes/instances/schemas';
import { counted } from '@/components/ui/format-figures';
import { CaseStatus } from '@/components/kit/widgets/case-status';
import { Badge } from '@/components/ui/badge';

export function InstanceStatus({
  status,
  outcome,
  suspended,
  unfolding,
  incidentCount,
}: Pick<InstanceHeader, 'status' | 'outcome' | 'suspended' | 'unfolding'> & {
  incidentCount: number;
}): ReactNode {
  return (
    <span className="inline-flex flex-wrap gap-1 tracking-normal md:flex-nowrap">
      {suspended ? (
        <Badge tone="warning">Suspended</Badge>
      ) : (
        <CaseStatus status={status} outcome={outcome} labels={{ active: 'Active' }} />
      )}
      {unfolding && (
        <Badge tone="warning">{status === 'active' ? 'Unfolding' : 'Winding up'}</Badge>
      )}
      {incidentCount > 0 && <Badge tone="danger">{counted(incidentCount, 'incident')}</Badge>}
    </span>
  );
}
