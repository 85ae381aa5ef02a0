import { uniqBy } from 'es-toolkit';
import { ArrowDownWideNarrow, ListFilter, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { TaskHeader } from '@/lib/tasks/store/schemas';
import { useUrlState } from '@/components/client/api/use-url-state';
import { Button, IconButton } from '@/components/ui/button';
import { popupOnDemand } from '@/components/ui/on-demand';
import { SaveViewButton } from '@/components/inbox/views/save-view-button';
import { ListSearch } from './list-search';
import { sortsFor, type ListState } from '@/components/inbox/views/list-state';

const ChoicesMenu = popupOnDemand(async () => (await import('./choices-menu')).ChoicesMenu);

interface Option {
  value: string;
  label: string;
}

const DUE = [
  { value: '', label: 'Any time' },
  { value: 'true', label: 'Overdue' },
];
const STATUSES = [
  { value: '', label: 'Open' },
  { value: 'completed', label: 'Completed' },
  { value: 'cancelled', label: 'Cancelled' },
];

/** The processes seen in this list so far, so that filtering by one does not hide the others. */
function useProcessOptions(tasks: TaskHeader[]): Option[] {
  const [seen, setSeen] = useState<Option[]>([]);
  const listed = tasks.flatMap(({ processId, processName }) =>
    processId ? [{ value: processId, label: processName ?? processId }] : [],
  );
  const all = uniqBy([...seen, ...listed], ({ value }) => value);
  if (all.length > seen.length) setSeen(all);
  return [
    { value: '', label: 'Any process' },
    ...all.toSorted((a, b) => a.label.localeCompare(b.label)),
  ];
}

/** Search, filters and sort, all kept in the URL. */
export function ListOptions({
  state,
  tasks,
}: {
  state: ListState;
  tasks: TaskHeader[];
}): ReactNode {
  const [params, setParams] = useUrlState();
  const processes = useProcessOptions(tasks);
  const filters = [
    { key: 'overdue', label: 'Due', options: DUE },
    state.view === 'created'
      ? { key: 'status', label: 'Status', options: STATUSES }
      : { key: 'processId', label: 'Process', options: processes },
  ];
  const chips = filters.flatMap(({ key, options }) => {
    const value = params[key];
    return value
      ? [{ key, label: options.find((option) => option.value === value)?.label ?? value }]
      : [];
  });

  return (
    <div className="flex flex-col gap-2 border-b px-3 py-2">
      <div className="flex gap-1">
        <ListSearch />
        <ChoicesMenu
          trigger={<IconButton icon={ListFilter} label="Filter" />}
          groups={filters}
          chosen={params}
          onChange={setParams}
        />
        <ChoicesMenu
          trigger={<IconButton icon={ArrowDownWideNarrow} label="Sort" />}
          groups={[{ key: 'sort', label: 'Sort by', options: sortsFor(state.view) }]}
          chosen={{ sort: state.sort }}
          onChange={setParams}
        />
        <SaveViewButton />
      </div>
      <div className="flex flex-wrap gap-1.5 empty:hidden">
        {chips.map(({ key, label }) => (
          <Button
            key={key}
            size="sm"
            aria-label={`Remove the filter ${label}`}
            onClick={() => setParams({ [key]: null })}
          >
            {label}
            <X className="size-3" />
          </Button>
        ))}
      </div>
    </div>
  );
}
