import { useState, type ReactNode } from 'react';
import type { TaskHeader } from '@/lib/tasks/schemas';
import { api } from '../api/client';
import { Field } from '../ui/field';
import { FormDialog } from '../ui/form-dialog';
import { GROUPS, QUEUES } from '../ui/picker-sources';
import type { Named } from '../ui/search-list';
import { SearchPicker } from '../ui/search-picker';
import { useTaskChange } from './use-task-change';

const idOf = (named: Named | null): string | null => named?.id ?? null;

export function RouteDialog({
  task,
  onClose,
}: {
  task: TaskHeader;
  onClose: () => void;
}): ReactNode {
  const [initial] = useState(task);
  const [queue, setQueue] = useState<Named | null>(
    task.queue ? { id: task.queue, name: task.queueName } : null,
  );
  const [role, setRole] = useState<Named | null>(task.role ? { id: task.role, name: null } : null);
  const evicts = task.holder !== null && role !== null && role.id !== initial.role;

  const save = useTaskChange(async () => {
    if (idOf(queue) !== initial.queue)
      await api.post(`/tasks/${task.id}/enqueue`, { queue: idOf(queue) });
    if (idOf(role) !== initial.role)
      await api.post(`/tasks/${task.id}/offer`, { role: idOf(role) });
  }, 'Task moved');

  return (
    <FormDialog
      title="Move to a queue or role"
      description={task.name}
      submitLabel="Move"
      onSubmit={save}
      onClose={onClose}
    >
      <Field
        label="Queue"
        hint="It joins the back of the queue, and only the queue’s members can claim it."
      >
        <SearchPicker source={QUEUES} placeholder="No queue" value={queue} onChange={setQueue} />
      </Field>
      <Field
        label="Role"
        hint={
          evicts
            ? `This takes it away from ${task.holderName ?? task.holder}.`
            : 'Outside a queue, it is offered to the people in this group.'
        }
      >
        <SearchPicker source={GROUPS} placeholder="No role" value={role} onChange={setRole} />
      </Field>
    </FormDialog>
  );
}
