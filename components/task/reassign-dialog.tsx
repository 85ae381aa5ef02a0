'use client';

import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import type { Nominee, TaskHeader } from '@/lib/tasks/schemas';
import { api } from '../api/client';
import { useMe } from '../api/use-me';
import { flushDrafts } from '../drafts/draft-saver';
import { Person } from '../ui/avatar';
import { Badge } from '../ui/badge';
import { Field } from '../ui/field';
import { FormDialog } from '../ui/form-dialog';
import { Checkbox, Textarea } from '../ui/input';
import { SearchList } from '../ui/search-list';
import { Time } from '../ui/time';
import { sendBulk } from './send-bulk';
import { useTaskChange } from './use-task-change';

type Reassignable = Pick<TaskHeader, 'id' | 'name' | 'holder' | 'holderName'>;

interface ReassignDialogProps {
  /** With several, the people suggested are those eligible for the first. */
  tasks: Reassignable[];
  /** Lists people who are not eligible from the start. */
  overriding?: boolean;
  onClose: () => void;
  onDone?: () => void;
}

/** The choice that clears the holder. No person's id has a comma. */
const NOBODY: Nominee = {
  id: ',',
  name: 'Nobody',
  eligible: true,
  openTasks: 0,
  absentUntil: null,
};

/** A holder's hand-over, a manager's reassignment, and the override with a reason. */
export function ReassignDialog({
  tasks,
  overriding = false,
  onClose,
  onDone,
}: ReassignDialogProps): ReactNode {
  const me = useMe();
  const [nominee, setNominee] = useState<Nominee | null>(null);
  const [showAll, setShowAll] = useState(overriding);
  const needsOverride = nominee?.eligible === false;
  const handingOver = tasks.every(({ holder }) => holder === me.id);
  const verb = handingOver ? 'Hand over' : 'Reassign';
  const [first] = tasks;

  const submit = useTaskChange(async (values: FormData) => {
    if (!nominee || !first) return;
    const words = String(values.get('words')).trim() || undefined;
    const body = {
      userId: nominee === NOBODY ? null : nominee.id,
      ...(needsOverride ? { override: { reason: words } } : { note: words }),
    };
    await flushDrafts();
    if (tasks.length > 1) await sendBulk(tasks, { command: 'reassign', ...body });
    else {
      await api.post(`/tasks/${first.id}/reassign`, body);
      toast.success(`${nominee.name} holds “${first.name}” now`);
    }
    onDone?.();
  });

  if (!first) return null;
  const holding =
    first.holder && !handingOver ? `, held by ${first.holderName ?? first.holder}` : '';
  return (
    <FormDialog
      title={verb}
      description={tasks.length > 1 ? `${tasks.length} tasks` : first.name + holding}
      submitLabel={
        nominee ? `${needsOverride ? 'Override and give' : verb} to ${nominee.name}` : verb
      }
      submitDisabled={!nominee}
      onSubmit={submit}
      onClose={onClose}
    >
      <div className="rounded-lg border border-line-strong">
        <SearchList<Nominee>
          noun={showAll ? 'people' : 'eligible people'}
          path={`/tasks/${first.id}/nominees`}
          query={{ all: showAll || undefined }}
          chosenIds={nominee ? [nominee.id] : []}
          extraItems={(text) => (text === '' && first.holder && !handingOver ? [NOBODY] : [])}
          renderItem={(item) => <NomineeLine nominee={item} holds={item.id === first.holder} />}
          exclude={({ id, eligible }) => eligible && tasks.every(({ holder }) => holder === id)}
          onChoose={setNominee}
        />
      </div>
      {me.access !== 'worker' && (
        <Checkbox
          label="Also show people who are not eligible"
          checked={showAll}
          onChange={({ target }) => setShowAll(target.checked)}
        />
      )}
      <Field
        label={needsOverride ? 'Reason for the override' : 'Note (optional)'}
        hint={
          needsOverride
            ? `The process doesn’t allow ${nominee.name} to do this. Your reason is kept in the history.`
            : 'Shown in the task’s history.'
        }
      >
        <Textarea name="words" rows={2} required={needsOverride} />
      </Field>
    </FormDialog>
  );
}

function NomineeLine({ nominee, holds }: { nominee: Nominee; holds: boolean }): ReactNode {
  if (nominee === NOBODY) return <span className="text-muted">Nobody: offer it again</span>;
  return (
    <>
      <Person name={nominee.name} />
      {holds && <Badge tone="accent">Holds it</Badge>}
      {!nominee.eligible && <Badge>Needs override</Badge>}
      {nominee.absentUntil && (
        <Badge tone="warning">
          Away until <Time value={nominee.absentUntil} format="date" />
        </Badge>
      )}
      <span className="ml-auto shrink-0 text-xs text-muted tabular-nums">
        {nominee.openTasks} open
      </span>
    </>
  );
}
