import { Ban } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { CaseDetail } from '@/lib/collaboration/cases/schemas';
import { api } from '@/components/client/api/client';
import { useApiMutation } from '@/components/client/api/use-api-mutation';
import { FormDialog } from '@/components/kit/widgets/form-dialog';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';

/** The dialog outlasts the button, to say why a withdrawal came too late. */
export function WithdrawButton({ detail }: { detail: CaseDetail }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const withdraw = useApiMutation(
    (values: FormData) =>
      api.post(`/instances/${detail.id}/withdraw`, {
        reason: String(values.get('reason')).trim() || undefined,
      }),
    {
      invalidates: [`/cases/${detail.id}`, '/instances', '/tasks'],
      success: 'Withdrawn',
      inlineError: true,
    },
  );
  return (
    <>
      {detail.can.withdraw && (
        <Button size="sm" icon={Ban} onClick={() => setAsking(true)}>
          Withdraw
        </Button>
      )}
      {isAsking && (
        <FormDialog
          danger
          size="sm"
          title="Withdraw this request?"
          description="Its tasks leave every inbox. To ask again, you start a new one."
          submitLabel="Withdraw"
          cancelLabel="Keep it"
          onSubmit={withdraw.mutateAsync}
          onClose={() => setAsking(false)}
        >
          <Field label="Reason (optional)">
            <Input name="reason" maxLength={2000} autoComplete="off" />
          </Field>
        </FormDialog>
      )}
    </>
  );
}
