import type { ReactNode } from 'react';
import { toast } from 'sonner';
import type { JsonObject } from '@/engine/json';
import type { IncidentDetail } from '@/lib/incidents/schemas';
import type { InstanceDetail } from '@/lib/instances/schemas';
import { api } from '../api/client';
import { useLoggedRead } from '../console/use-logged-read';
import { VariablesDialog } from '../console/variables-dialog';
import { useInstanceChange } from '../instances/use-instance-change';
import { Dialog } from '../ui/dialog';
import { Notice } from '../ui/notice';
import { Loaded } from '../ui/states';

export function RetryDialog({
  incidentId,
  onClose,
}: {
  incidentId: string;
  onClose: () => void;
}): ReactNode {
  const query = useLoggedRead<IncidentDetail>(`/incidents/${incidentId}`);
  const incident = query.data;
  const retry = useInstanceChange(async (variables: JsonObject) => {
    const { incidents } = await api.post<InstanceDetail>(`/incidents/${incidentId}/retry`, {
      variables,
    });
    const newest = incidents.find(({ id }) => BigInt(id) > BigInt(incidentId));
    if (newest?.elementId === incident?.elementId)
      toast.error('It is still stuck', { description: newest?.message });
    else toast.success('Retried');
  });

  if (!incident) {
    return query.error ? (
      <Dialog title="Incident" onClose={onClose}>
        <Loaded query={query}>{() => null}</Loaded>
      </Dialog>
    ) : null;
  }
  return (
    <VariablesDialog
      title={`Stuck at “${incident.elementName ?? incident.elementId}”`}
      description={`${incident.businessKey ?? `#${incident.instanceId}`} · ${incident.processName}. Correct the variables if they are the cause, then retry the step.`}
      submitLabel="Retry"
      data={incident.variables}
      onSubmit={(variables) => retry(variables)}
      onClose={onClose}
    >
      <Notice tone="warning" className="whitespace-pre-wrap">
        {incident.message}
      </Notice>
    </VariablesDialog>
  );
}
