import type { ReactNode } from 'react';
import { instancePage } from './pages';
import { QuietLink } from './quiet-link';

interface InstanceLinkProps {
  instanceId: string | null;
  businessKey: string | null;
  processName: string | null;
}

export function InstanceLink({
  instanceId,
  businessKey,
  processName,
}: InstanceLinkProps): ReactNode {
  if (instanceId === null) return null;
  return (
    <QuietLink href={instancePage(instanceId)} className="block truncate py-0.5 text-muted">
      <span className="text-ink">{businessKey ?? `#${instanceId}`}</span> · {processName}
    </QuietLink>
  );
}
