import { skipToken, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { useDebounce } from 'use-debounce';
import type { TaskHeader } from '@/lib/tasks/schemas';
import { counted, formatCount } from '../console/format-figures';
import { useTaskChange } from '../task/use-task-change';
import { FormDialog } from '../ui/form-dialog';
import { Loaded, LoadingState } from '../ui/states';
import type { BulkAction } from './bulk-actions';
import { BulkPreview } from './bulk-preview';
import { runBulk } from './run-bulk';

interface BulkDialogProps {
  action: BulkAction;
  tasks: TaskHeader[];
  onDone: (refused: TaskHeader[]) => void;
  onClose: () => void;
}

/** Nothing is sent until a dry run of that very command is on the screen. */
export function BulkDialog({ action, onDone, onClose, ...props }: BulkDialogProps): ReactNode {
  const [tasks] = useState(props.tasks);
  const [command, setCommand] = useState(action.initial ?? null);
  const [previewed] = useDebounce(command, 250);
  const preview = useQuery({
    queryKey: ['bulk preview', previewed],
    queryFn: previewed
      ? ({ signal }) => runBulk(tasks, { ...previewed, dryRun: true }, signal)
      : skipToken,
    gcTime: 0,
    refetchOnWindowFocus: false,
  });
  const isSettled = command === previewed;
  const accepted = (isSettled && preview.data?.filter(({ ok }) => ok).length) || 0;

  const submit = useTaskChange(async () => {
    if (!command) return;
    const refused = (await runBulk(tasks, command)).filter(({ ok }) => !ok);
    const all = counted(tasks.length, 'task');
    if (refused.length === 0) toast.success(`${action.done} ${all}`);
    else {
      toast.warning(`${action.done} ${formatCount(tasks.length - refused.length)} of ${all}`, {
        description: 'Those that were refused are still selected.',
      });
    }
    onDone(refused.map(({ task }) => task));
  });

  return (
    <FormDialog
      title={`${action.label} ${counted(tasks.length, 'task')}`}
      description={action.description}
      submitLabel={accepted > 0 ? `${action.label} ${counted(accepted, 'task')}` : action.label}
      submitDisabled={accepted === 0}
      onSubmit={submit}
      onClose={onClose}
    >
      {action.Fields && <action.Fields tasks={tasks} onChange={setCommand} />}
      {command && (
        <section aria-label="Preview" aria-live="polite" className="rounded-lg border bg-subtle">
          {isSettled && !preview.isPending ? (
            <Loaded query={preview}>{(outcomes) => <BulkPreview outcomes={outcomes} />}</Loaded>
          ) : (
            <LoadingState label="Checking" rows={1} />
          )}
        </section>
      )}
    </FormDialog>
  );
}
