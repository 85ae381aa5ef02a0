import type { ReactNode } from 'react';
import { caseLabel, type InCase } from '@/engine/tasks/reference';
import { instancePage } from './pages';
import { QuietLink } from './quiet-link';

interface InstanceLinkProps extends InCase {
  instanceId: string | null;
  processName: string | null;
}

export function InstanceLink({ instanceId, processName, ...inCase }: InstanceLinkProps): ReactNode {
  if (instanceId === null) return null;
  return (
    <QuietLink href={instancePage(instanceId)} className="block truncate py-0.5 text-muted">
      <span className="text-ink">{caseLabel(inCase)}</span> · {processName}
    </QuietLink>
  );
}
