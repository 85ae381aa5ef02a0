import { xor } from 'es-toolkit';
import { ChevronsRight, SearchX } from 'lucide-react';
import { useCallback, useState, type ReactNode } from 'react';
import type { TaskHeader } from '@/lib/tasks/store/schemas';
import { useWatchedRows, type PagedList } from '@/components/client/api/use-paged-list';
import { useUrlState } from '@/components/client/api/use-url-state';
import { CommandButton } from '@/components/kit/commands/command-button';
import { useCommands } from '@/components/kit/commands/registry';
import { Button } from '@/components/ui/button';
import { EmptyState, Loaded } from '@/components/ui/states';
import { BulkBar } from './bulk-bar';
import { ListHeader } from './list-header';
import { ListOptions } from './list-options';
import { isFiltered, NO_FILTERS, type ListState } from '@/components/inbox/views/list-state';
import { TaskRow } from './task-row';
import { useCounts } from './use-counts';
import { useNextTask } from './use-next-task';
import { queuePlaces, viewPlaces, VIEWS } from '@/components/inbox/views/views';
import { VirtualList } from './virtual-list';

const MAX_SELECTED = 1000;

interface TaskListProps {
  state: ListState;
  list: PagedList<TaskHeader>;
  openId: string | null;
}

export function TaskList({ state, list, openId }: TaskListProps): ReactNode {
  const counts = useCounts();
  const place = [...viewPlaces(counts), ...queuePlaces(counts)].find(
    ({ view, queue }) => view === state.view && queue === state.queue,
  );
  const next = useNextTask(state.queue);
  const [selectedIds, setSelectedIds] = useState<string[]>([]);
  const toggle = useCallback((id: string) => setSelectedIds((ids) => xor(ids, [id])), []);
  const chosen = new Set(selectedIds);
  const selected = list.items.filter(({ id }) => chosen.has(id));
  // A task that left the list is not ticked when it comes back.
  if (selected.length < selectedIds.length) setSelectedIds(selected.map(({ id }) => id));
  useWatchedRows(list, selectedIds);

  useCommands({
    next: !next.isPending && (() => next.mutate()),
    select: openId !== null && list.items.some(({ id }) => id === openId) && (() => toggle(openId)),
    selectAll:
      list.items.length > 0 &&
      (() => setSelectedIds(list.items.slice(0, MAX_SELECTED).map(({ id }) => id))),
    deselect: selected.length > 0 && (() => setSelectedIds([])),
  });

  return (
    <>
      <ListHeader title={place?.label ?? VIEWS[state.view].label} count={place?.count}>
        <CommandButton command="next" size="sm" icon={ChevronsRight} busy={next.isPending}>
          Next task
        </CommandButton>
      </ListHeader>
      <ListOptions state={state} tasks={list.items} />
      <Loaded query={list}>
        {() =>
          list.items.length === 0 ? (
            <NoTasks state={state} />
          ) : (
            <VirtualList
              key={`${state.q} ${state.sort}`}
              label="Tasks"
              list={list}
              currentId={openId}
            >
              {(task) => (
                <TaskRow
                  task={task}
                  current={task.id === openId}
                  selected={chosen.has(task.id)}
                  onSelect={toggle}
                />
              )}
            </VirtualList>
          )
        }
      </Loaded>
      {selected.length > 0 && <BulkBar tasks={selected} onKeep={setSelectedIds} />}
    </>
  );
}

function NoTasks({ state }: { state: ListState }): ReactNode {
  const [, setParams] = useUrlState();
  if (isFiltered(state)) {
    return (
      <EmptyState
        icon={SearchX}
        title="No tasks match"
        action={<Button onClick={() => setParams(NO_FILTERS)}>Clear search and filters</Button>}
      >
        Search looks in this list’s names, references and details.
      </EmptyState>
    );
  }
  const { icon, empty } = VIEWS[state.view];
  const action = state.view === 'created' && (
    <CommandButton command="newTask">New task</CommandButton>
  );
  return (
    <EmptyState icon={icon} title={empty[0]} action={action}>
      {empty[1]}
    </EmptyState>
  );
}
