import { useState, type ReactNode } from 'react';
import type { Absence } from '@/lib/absences/schemas';
import { api } from '../api/client';
import { useApiMutation } from '../api/use-api-mutation';
import { useMe } from '../api/use-me';
import { Button } from '../ui/button';
import { ConfirmDialog } from '../ui/confirm-dialog';

const AFTERWARDS = { invalidates: ['/absences', '/tasks'], inlineError: true };

export function AbsenceActions({ absence }: { absence: Absence }): ReactNode {
  const { id, userId, userName, substitute, substituteName, approvedBy, current } = absence;
  const me = useMe();
  const [asking, setAsking] = useState<'approve' | 'remove' | null>(null);
  const approve = useApiMutation(() => api.post(`/absences/${id}/approve`), AFTERWARDS);
  const remove = useApiMutation(() => api.delete(`/absences/${id}`), AFTERWARDS);

  const isManager = me.access !== 'worker';
  const grantsAlready = approvedBy !== null && approvedBy !== substitute;
  const removeLabel = current ? 'End now' : 'Call off';
  return (
    <div className="flex justify-end gap-1">
      {isManager && substitute !== null && substitute !== me.id && !grantsAlready && (
        <Button size="sm" onClick={() => setAsking('approve')}>
          Approve
        </Button>
      )}
      {(isManager || userId === me.id) && (
        <Button size="sm" variant="ghost" onClick={() => setAsking('remove')}>
          {removeLabel}
        </Button>
      )}
      {asking === 'approve' && (
        <ConfirmDialog
          title="Approve this cover?"
          description={`${substituteName} will also get the tasks of ${userName} that they are not eligible for, unless the model excludes them.`}
          confirmLabel="Approve"
          onConfirm={approve.mutateAsync}
          onClose={() => setAsking(null)}
        />
      )}
      {asking === 'remove' && (
        <ConfirmDialog
          title={current ? 'End this absence now?' : 'Call this absence off?'}
          description={`Any tasks that the substitute still holds go back to ${userName}.`}
          confirmLabel={removeLabel}
          onConfirm={remove.mutateAsync}
          onClose={() => setAsking(null)}
        />
      )}
    </div>
  );
}
