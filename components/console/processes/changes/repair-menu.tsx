import {
  ChevronDown,
  GitCompareArrows,
  MoveRight,
  Pause,
  Play,
  RotateCcw,
  Wrench,
} from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { toast } from 'sonner';
import type { InstanceDetail } from '@/lib/processes/instances/schemas';
import { api } from '@/components/client/api/client';
import { instancePage, migrationPage } from '@/components/console/shared/pages';
import { Button } from '@/components/ui/button';
import { Menu, MenuItem } from '@/components/ui/menu';
import { MoveDialog } from './move-dialog';
import { ReasonDialog } from './reason-dialog';
import { COMMANDS, EFFECTS } from './words';

export type Repair =
  { command: 'move'; from?: string } | { command: 'suspend' | 'resume' | 'restart' };

interface RepairProps {
  instance: InstanceDetail;
  repair: Repair | null;
  onRepair: (repair: Repair | null) => void;
}

function RepairDialog({ instance, repair, onRepair }: RepairProps): ReactNode {
  const router = useRouter();
  const { id } = instance;
  const onClose = (): void => onRepair(null);
  if (!repair) return null;
  if (repair.command === 'move')
    return <MoveDialog {...{ instance, onClose }} from={repair.from} />;
  const { command } = repair;
  if (command === 'restart') {
    return (
      <ReasonDialog
        title="Restart this case?"
        description="A new case starts on the latest version, with the starter, business key and first variables of this one."
        submitLabel="Restart"
        onSubmit={async (reason) => {
          const started = await api.post(`/instances/${id}/restart`, { reason });
          toast.success('Restarted', { description: 'This is the new case.' });
          router.push(instancePage(started.id));
        }}
        onClose={onClose}
      />
    );
  }
  const { verb, done } = COMMANDS[command];
  return (
    <ReasonDialog
      title={`${verb} the whole case?`}
      description={EFFECTS[command]}
      submitLabel={verb}
      onSubmit={async (reason) => {
        const { changed } = await api.post(`/instances/${id}/${command}`, { reason });
        if (changed) toast.success(`Case ${done}`);
        else toast.info(`It was already ${done}`, { description: 'Your reason was not recorded.' });
      }}
      onClose={onClose}
    />
  );
}

/** What an admin can do to one instance. */
export function RepairMenu(props: RepairProps): ReactNode {
  const { instance, onRepair } = props;
  const { id, processId, version, status, suspended, parentId } = instance;
  return (
    <>
      {status !== 'active' && !parentId && (
        <Button icon={RotateCcw} onClick={() => onRepair({ command: 'restart' })}>
          Restart
        </Button>
      )}
      {suspended && (
        <Button variant="primary" icon={Play} onClick={() => onRepair({ command: 'resume' })}>
          Resume
        </Button>
      )}
      {status === 'active' && (
        <Menu
          trigger={
            <Button icon={Wrench}>
              Repair <ChevronDown className="text-muted" />
            </Button>
          }
        >
          <MenuItem icon={MoveRight} onSelect={() => onRepair({ command: 'move' })}>
            Move a token
          </MenuItem>
          <MenuItem
            icon={GitCompareArrows}
            href={migrationPage(processId, { from: version, instances: id })}
          >
            Migrate to another version
          </MenuItem>
          {!suspended && (
            <MenuItem icon={Pause} onSelect={() => onRepair({ command: 'suspend' })}>
              Suspend
            </MenuItem>
          )}
        </Menu>
      )}
      <RepairDialog {...props} />
    </>
  );
}
