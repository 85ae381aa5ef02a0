import { useState, type ReactNode } from 'react';
import { useDebounce } from 'use-debounce';
import type { ProcessRetention } from '@/lib/installation/retention/schemas';
import { api } from '@/components/client/api/client';
import { useApiMutation } from '@/components/client/api/use-api-mutation';
import { useApiQuery } from '@/components/client/api/use-api-query';
import { usePagedList } from '@/components/client/api/use-paged-list';
import { processPath } from '@/components/console/shared/pages';
import { FormDialog } from '@/components/kit/widgets/form-dialog';
import { ShowMore } from '@/components/kit/widgets/paged-table';
import { WholeNumberField } from '@/components/kit/widgets/whole-number-field';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Options, Select } from '@/components/ui/input';
import { Notice } from '@/components/ui/notice';
import { SettingRow, SettingRows } from '@/components/ui/setting-row';

export const amount = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? '' : 's'}`;

export function DueNotice({ due }: { due: number }): ReactNode {
  return (
    <Notice tone={due > 0 ? 'warning' : 'neutral'}>
      {due > 0
        ? `The data of ${amount(due, 'instance')} will be purged within a minute. This can’t be undone.`
        : 'No instance is that old yet.'}
    </Notice>
  );
}

const CHOICES: [string, string][] = [
  ['own', 'For a period of its own'],
  ['always', 'For ever'],
  ['usual', 'As long as the installation does'],
];

interface PeriodDialogProps {
  process: ProcessRetention;
  usualDays: number | null;
  onClose: () => void;
}

function PeriodDialog({ process, usualDays, onClose }: PeriodDialogProps): ReactNode {
  const { isOwn, modelDays } = process;
  const path = `${processPath(process.processId)}/retention` as const;
  const [choice, setChoice] = useState(isOwn && process.days === null ? 'always' : 'own');
  const proposed = (isOwn ? process.days : null) ?? modelDays ?? usualDays ?? 365;
  const [ownDays, setOwnDays] = useState<number | null>(Math.max(proposed, 1));
  const following = usualDays && Math.max(usualDays, modelDays ?? 0);
  const days = { own: ownDays, usual: following }[choice] ?? null;
  const [asked] = useDebounce(days, 200);
  const preview = useApiQuery(path, { days: asked }, { enabled: asked !== null });
  const due = asked === days && days !== null ? preview.data?.due : undefined;
  const save = useApiMutation(
    () => (choice === 'usual' ? api.delete(path) : api.put(path, { days })),
    { invalidates: ['/retention', '/processes'], success: 'Retention saved', inlineError: true },
  );
  return (
    <FormDialog
      danger={Boolean(due)}
      size="sm"
      title={`Retention of ${process.name}`}
      submitLabel="Save"
      submitDisabled={due === undefined && (choice === 'own' || days !== null)}
      onSubmit={() => save.mutateAsync()}
      onClose={onClose}
    >
      <Field label="Keep its data">
        <Select value={choice} onChange={({ target }) => setChoice(target.value)}>
          <Options of={CHOICES} />
        </Select>
      </Field>
      {choice === 'own' && (
        <WholeNumberField
          label="Days after an instance ends"
          name="days"
          hint={modelDays === null ? undefined : `Its model proposes ${amount(modelDays, 'day')}.`}
          required
          min={1}
          max={36_500}
          defaultValue={ownDays}
          onChange={setOwnDays}
        />
      )}
      {due !== undefined && <DueNotice due={due} />}
    </FormDialog>
  );
}

function describePeriod({ days, isOwn, modelDays }: ProcessRetention): string {
  const period = days === null ? 'Kept for ever' : `Purged after ${amount(days, 'day')}`;
  if (!isOwn && days !== null && days === modelDays) return `${period}, as its model asks.`;
  const proposal = modelDays === null ? '' : ` Its model proposes ${amount(modelDays, 'day')}.`;
  return `${period}, ${isOwn ? 'by its own setting' : 'like the installation'}.${proposal}`;
}

export function ProcessRetentions({ usualDays }: { usualDays: number | null }): ReactNode {
  const list = usePagedList('/retention/processes');
  const [edited, setEdited] = useState<ProcessRetention>();
  if (list.items.length === 0) return null;
  return (
    <div className="mt-3 flex flex-col gap-3">
      <SettingRows>
        {list.items.map((process) => (
          <SettingRow
            key={process.processId}
            title={process.name}
            action={
              <Button
                aria-label={`Set the period of ${process.name}`}
                onClick={() => setEdited(process)}
              >
                Set
              </Button>
            }
          >
            {describePeriod(process)}
          </SettingRow>
        ))}
      </SettingRows>
      <ShowMore list={list} />
      {edited && (
        <PeriodDialog process={edited} usualDays={usualDays} onClose={() => setEdited(undefined)} />
      )}
    </div>
  );
}
