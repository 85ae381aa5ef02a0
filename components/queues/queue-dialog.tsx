import { useState, type ReactNode } from 'react';
import type { Queue, QueueBody } from '@/lib/queues/schemas';
import { fieldError } from '../api/api-error';
import { api } from '../api/client';
import { useApiMutation } from '../api/use-api-mutation';
import { Field } from '../ui/field';
import { FormDialog } from '../ui/form-dialog';
import { Checkbox, Input } from '../ui/input';
import { GROUPS, PEOPLE } from '../ui/picker-sources';
import type { Named } from '../ui/search-list';
import { MultiPicker } from '../ui/search-picker';

const named = (ids: string[] = []): Named[] => ids.map((id) => ({ id, name: null }));
const idsOf = (members: Named[]): string[] => members.map(({ id }) => id);

export function QueueDialog({
  queue,
  onClose,
}: {
  queue: Queue | null;
  onClose: () => void;
}): ReactNode {
  const [groups, setGroups] = useState(named(queue?.groups));
  const [users, setUsers] = useState(named(queue?.users));
  const [everyone, setEveryone] = useState(queue?.everyone ?? false);

  function send(values: FormData): Promise<Queue> {
    const body: QueueBody = {
      name: String(values.get('name')),
      groups: idsOf(groups),
      users: idsOf(users),
      everyone,
      active: values.has('active'),
      returnAfterMinutes: Number(values.get('returnAfterMinutes')) || null,
    };
    return queue
      ? api.put(`/queues/${encodeURIComponent(queue.id)}`, body)
      : api.post('/queues', { id: values.get('id'), ...body });
  }
  const save = useApiMutation(send, {
    invalidates: ['/queues', '/tasks'],
    success: 'Queue saved',
    inlineError: true,
  });

  return (
    <FormDialog
      title={queue ? `Edit ${queue.name}` : 'Add a queue'}
      submitLabel="Save"
      onSubmit={save.mutateAsync}
      onClose={onClose}
    >
      {(error) => (
        <>
          <Field label="Name" error={fieldError(error, 'name')}>
            <Input name="name" required defaultValue={queue?.name} />
          </Field>
          {!queue && (
            <Field
              label="Id"
              hint="What models and programs call it. It cannot change."
              error={fieldError(error, 'id')}
            >
              <Input name="id" required />
            </Field>
          )}
          <Checkbox
            label="Everybody is a member"
            checked={everyone}
            onChange={(event) => setEveryone(event.target.checked)}
          />
          {!everyone && (
            <>
              <Field label="Groups">
                <MultiPicker source={GROUPS} value={groups} onChange={setGroups} />
              </Field>
              <Field label="People">
                <MultiPicker source={PEOPLE} value={users} onChange={setUsers} />
              </Field>
            </>
          )}
          <Field
            label="Take back untouched tasks after"
            hint="Minutes of working time. Leave it empty for never."
            error={fieldError(error, 'returnAfterMinutes')}
          >
            <Input
              name="returnAfterMinutes"
              type="number"
              min={1}
              defaultValue={queue?.returnAfterMinutes ?? ''}
            />
          </Field>
          <Checkbox
            label="Active: suggest it when tasks are routed"
            name="active"
            defaultChecked={queue?.active ?? true}
          />
        </>
      )}
    </FormDialog>
  );
}
