import { X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import type { Query } from '../api/client';
import { useApiMutation } from '../api/use-api-mutation';
import { formatCount } from '../console/format-figures';
import { Button, IconButton } from '../ui/button';
import { BULK_ACTIONS, type BulkAction } from './bulk-actions';
import { BulkDialog } from './bulk-dialog';
import { fetchMatching, MOST_SELECTED, type Selection } from './use-selection';

interface SelectionBarProps {
  selection: Selection;
  query: Query;
  /** Whether more tasks match than are shown. */
  hasMore: boolean;
}

export function SelectionBar({ selection, query, hasMore }: SelectionBarProps): ReactNode {
  const [action, setAction] = useState<BulkAction | null>(null);
  const selectAll = useApiMutation(async () => {
    const { tasks, isAll } = await fetchMatching(query);
    selection.set(tasks);
    if (!isAll)
      toast.info(`More tasks match. The first ${formatCount(MOST_SELECTED)} are selected.`);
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
          {hasMore && (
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
              <Button key={each.label} size="sm" icon={each.icon} onClick={() => setAction(each)}>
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
          onDone={selection.set}
          onClose={() => setAction(null)}
        />
      )}
    </>
  );
}
