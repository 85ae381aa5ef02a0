import { X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import type { TaskHeader } from '@/lib/tasks/store/schemas';
import { useApiMutation } from '@/components/client/api/use-api-mutation';
import type { PagedList } from '@/components/client/api/use-paged-list';
import { counted, formatCount } from '@/components/ui/format-figures';
import { Button, IconButton } from '@/components/ui/button';
import { BULK_ACTIONS, type BulkAction } from './bulk-actions';
import { BulkDialog } from './bulk-dialog';
import { fetchMatching, MOST_SELECTED, stillSelected, type Selection } from './use-selection';
import type { TaskQuery } from './task-filters';

interface SelectionBarProps {
  selection: Selection;
  query: TaskQuery;
  list: PagedList<TaskHeader>;
}

export function SelectionBar({ selection, query, list }: SelectionBarProps): ReactNode {
  const [action, setAction] = useState<BulkAction | null>(null);
  const selectAll = useApiMutation(async () => {
    const { tasks, isAll } = await fetchMatching(query);
    selection.set(tasks);
    if (!isAll)
      toast.info(`More tasks match. The first ${formatCount(MOST_SELECTED)} are selected.`);
  });
  // The list says nothing of those beyond its last page, so they are looked for again.
  const begin = useApiMutation(async (chosen: BulkAction) => {
    if (stillSelected(selection.tasks, list.items, false).length < selection.tasks.length) {
      const left = stillSelected(selection.tasks, (await fetchMatching(query)).tasks, false);
      const gone = selection.tasks.length - left.length;
      selection.set(left);
      if (gone > 0) toast.info(`Unticked ${counted(gone, 'task')} that left the list.`);
      if (left.length === 0) return;
    }
    setAction(chosen);
  });
  return (
    <>
      {selection.tasks.length > 0 && (
        <div
          role="group"
          aria-label="Selection"
          className="sticky bottom-4 overlay-panel z-10 flex flex-wrap items-center gap-1.5 self-center p-2 pl-3"
        >
          <span role="status" className="font-medium tabular-nums">
            {formatCount(selection.tasks.length)} selected
          </span>
          {list.hasNextPage && (
            <Button
              variant="ghost"
              size="sm"
              className="text-accent-ink"
              busy={selectAll.isPending}
              onClick={() => selectAll.mutate()}
            >
              Select all that match
            </Button>
          )}
          <div className="flex flex-wrap gap-1.5 max-sm:order-last max-sm:w-full sm:ml-3">
            {BULK_ACTIONS.map((each) => (
              <Button
                key={each.label}
                size="sm"
                icon={each.icon}
                busy={begin.isPending && begin.variables === each}
                onClick={() => begin.mutate(each)}
              >
                {each.label}
              </Button>
            ))}
          </div>
          <IconButton
            icon={X}
            size="sm"
            label="Clear the selection"
            className="ml-auto"
            onClick={() => selection.set([])}
          />
        </div>
      )}
      {action && (
        <BulkDialog
          action={action}
          tasks={selection.tasks}
          onDone={selection.keep}
          onClose={() => setAction(null)}
        />
      )}
    </>
  );
}
