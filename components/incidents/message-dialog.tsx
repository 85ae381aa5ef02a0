import type { ReactNode } from 'react';
import { toast } from 'sonner';
import type { Delivery } from '@/lib/messages/schemas';
import { api } from '../api/client';
import { counted } from '../console/format-figures';
import { VariablesDialog } from '../console/variables-dialog';
import { useInstanceChange } from '../instances/use-instance-change';
import { Field } from '../ui/field';
import { Input } from '../ui/input';

export function MessageDialog({
  name,
  onClose,
}: {
  name?: string;
  onClose: () => void;
}): ReactNode {
  const send = useInstanceChange(async (body: object) => {
    const { reached } = await api.post<Delivery>('/messages', body);
    if (reached === 0)
      throw new Error('Nothing is waiting for this message. Check its name and correlation key.');
    toast.success(`The message reached ${counted(reached, 'instance')}`);
  });
  return (
    <VariablesDialog
      title="Send a message"
      description="It moves on an instance that waits for it, or starts a process that begins with it. It is not kept for later."
      submitLabel="Send"
      onSubmit={(variables, fields) =>
        send({ name: fields.get('message'), correlationKey: fields.get('key'), variables })
      }
      onClose={onClose}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Message name">
          <Input name="message" required defaultValue={name} autoComplete="off" />
        </Field>
        <Field label="Correlation key (optional)">
          <Input name="key" autoComplete="off" />
        </Field>
      </div>
    </VariablesDialog>
  );
}
