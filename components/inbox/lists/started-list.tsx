import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import type { StartedInstance } from '@/lib/processes/instances/schemas';
import { usePagedList } from '@/components/client/api/use-paged-list';
import { CommandButton } from '@/components/kit/commands/command-button';
import { Person } from '@/components/ui/avatar';
import { Badge } from '@/components/ui/badge';
import { EmptyState, Loaded } from '@/components/ui/states';
import { Time } from '@/components/kit/widgets/time';
import { ListHeader } from './list-header';
import { VIEWS } from '@/components/inbox/views/views';
import { VirtualList } from './virtual-list';

// Live events reach those who may work on a task, which its starter usually may not.
const REFRESH_MS = 15_000;

const STATUSES = {
  active: { tone: 'info', label: 'In progress' },
  completed: { tone: 'success', label: 'Finished' },
  cancelled: { tone: 'neutral', label: 'Cancelled' },
} as const;

/** Where each of my requests is and who has it, without its data. */
export function StartedList(): ReactNode {
  const { label, icon, empty } = VIEWS.started;
  const list = usePagedList('/instances/mine', {}, { refetchInterval: REFRESH_MS });
  return (
    <div className="flex h-full flex-col">
      <ListHeader title={label}>
        <CommandButton command="startProcess" size="sm" icon={Play}>
          Start
        </CommandButton>
      </ListHeader>
      <Loaded query={list}>
        {() =>
          list.items.length === 0 ? (
            <EmptyState icon={icon} title={empty[0]}>
              {empty[1]}
            </EmptyState>
          ) : (
            <VirtualList label="Requests" list={list} focusable>
              {(instance) => <StartedRow instance={instance} />}
            </VirtualList>
          )
        }
      </Loaded>
    </div>
  );
}

function StartedRow({ instance }: { instance: StartedInstance }): ReactNode {
  const { tone, label } = STATUSES[instance.status];
  return (
    <div className="grid grid-cols-[1fr_auto] items-start gap-x-6 gap-y-2 border-b px-4 py-3 md:grid-cols-[2fr_3fr_6rem]">
      <div className="min-w-0">
        <p className="truncate font-medium">{instance.processName}</p>
        <p className="truncate text-xs text-muted">
          {instance.businessKey ?? `#${instance.id}`} · started{' '}
          <Time value={instance.startedAt} format="relative" />
        </p>
      </div>
      <div className="min-w-0 space-y-1.5 max-md:order-last max-md:col-span-2">
        {instance.steps.map(({ name, holderName }, index) => (
          <p key={index} className="flex flex-wrap items-center gap-x-3">
            {name}
            <span className="text-muted">
              {holderName ? <Person name={holderName} /> : 'Waiting to be claimed'}
            </span>
          </p>
        ))}
        {instance.unfolding && !instance.endedAt && (
          <p className="text-muted">Still unfolding: more steps may appear</p>
        )}
        {instance.steps.length === 0 && (instance.endedAt || !instance.unfolding) && (
          <p className="text-muted">
            {instance.endedAt ? (
              <>
                Ended <Time value={instance.endedAt} />
              </>
            ) : (
              'Waiting for a timer, a message or another system'
            )}
          </p>
        )}
      </div>
      <Badge tone={tone} className="justify-self-end">
        {label}
      </Badge>
    </div>
  );
}
