import type { ReactNode } from 'react';
import type { JsonObject } from '@/engine/base/json';
import type { ListedJob } from '@/lib/processes/jobs/schemas';
import { api } from '@/components/client/api/client';
import { VariablesDialog } from '@/components/console/shared/variables-dialog';
import { useInstanceChange } from '@/components/console/shared/use-instance-change';
import { Field } from '@/components/ui/field';
import { FormDialog } from '@/components/kit/widgets/form-dialog';
import { Input, Textarea } from '@/components/ui/input';
import { Notice } from '@/components/ui/notice';

interface JobDialogProps {
  job: ListedJob;
  onClose: () => void;
}

const leaseWarning = ({ status }: ListedJob): ReactNode =>
  status === 'leased' && (
    <Notice tone="warning">A worker is busy with this job. Its own answer will be refused.</Notice>
  );

export function CompleteJobDialog({ job, onClose }: JobDialogProps): ReactNode {
  const complete = useInstanceChange(
    (outputs: JsonObject) => api.post(`/jobs/${job.id}/complete`, { outputs }),
    'Job completed',
  );
  return (
    <VariablesDialog
      title={`Complete “${job.elementName ?? job.elementId}”`}
      description="The process goes on as if a worker had done it, with these variables as its outputs."
      submitLabel="Complete"
      onSubmit={(outputs) => complete(outputs)}
      onClose={onClose}
    >
      {leaseWarning(job)}
    </VariablesDialog>
  );
}

export function FailJobDialog({ job, onClose }: JobDialogProps): ReactNode {
  const fail = useInstanceChange((fields: FormData) => {
    const message = fields.get('message')?.toString();
    const errorCode = String(fields.get('errorCode')).trim();
    return errorCode
      ? api.post(`/jobs/${job.id}/error`, { message, errorCode })
      : api.post(`/jobs/${job.id}/fail`, { message, retries: 0 });
  }, 'Job failed');
  return (
    <FormDialog
      danger
      title={`Fail “${job.elementName ?? job.elementId}”`}
      description="Workers stop getting it. It becomes an incident, which you can retry."
      submitLabel="Fail the job"
      onSubmit={fail}
      onClose={onClose}
    >
      {leaseWarning(job)}
      <Field label="What went wrong">
        <Textarea name="message" required />
      </Field>
      <Field
        label="BPMN error code (optional)"
        hint="If the model catches this code, the process takes that path instead."
      >
        <Input name="errorCode" autoComplete="off" />
      </Field>
    </FormDialog>
  );
}
