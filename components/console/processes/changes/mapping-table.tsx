import type { ReactNode } from 'react';
import type { MigrationPlan } from '@/lib/processes/instances/changes/schemas';
import { counted } from '@/components/ui/format-figures';
import { Checkbox, Options, Select } from '@/components/ui/input';
import { Table, type Column } from '@/components/ui/table';
import { asOptions } from './words';

type Step = MigrationPlan['steps'][number];

/** What the admin has decided for one step of the old version. `target` is empty for none. */
export interface Choice {
  target: string;
  afresh: boolean;
}

export const keptAt = (
  { targets, waiting }: Step,
  target: string,
): Step['targets'][number]['kept'] =>
  (waiting > 0 && targets.find(({ elementId }) => elementId === target)?.kept) || [];

const KEPT = { assignment: 'assignment', form: 'form', jobType: 'job type' };

interface MappingTableProps {
  plan: MigrationPlan;
  choiceAt: (step: Step) => Choice;
  onChoose: (step: Step, choice: Choice) => void;
}

export function MappingTable({ plan, choiceAt, onChoose }: MappingTableProps): ReactNode {
  const names = new Map(asOptions(plan.steps));
  const columns: Column<Step>[] = [
    {
      header: `Step in version ${plan.from}`,
      className: 'w-1/4 wrap-anywhere',
      cell: ({ elementId, waiting }) => (
        <>
          <p className="font-medium">{names.get(elementId)}</p>
          <p className="text-xs text-muted">
            {waiting > 0 ? `${counted(waiting, 'case')} waiting` : 'None waiting'}
          </p>
        </>
      ),
    },
    {
      header: `Becomes in version ${plan.to}`,
      className: 'w-1/3',
      cell: (step) => (
        <Select
          aria-label={`What ${names.get(step.elementId)} becomes`}
          aria-invalid={step.waiting > 0 && !choiceAt(step).target}
          value={choiceAt(step).target}
          onChange={({ target }) => onChoose(step, { target: target.value, afresh: false })}
        >
          {step.proposed !== step.elementId && (
            <option value="">
              {step.waiting > 0 ? 'Nothing: its cases stay behind' : 'Nothing'}
            </option>
          )}
          <Options of={asOptions(step.targets)} />
        </Select>
      ),
    },
    {
      header: 'Actions',
      headerContent: null,
      cell(step) {
        const choice = choiceAt(step);
        const kept = keptAt(step, choice.target);
        if (kept.length === 0) return null;
        const work = kept.includes('jobType') ? 'jobs' : 'tasks';
        const what = kept.map((one) => KEPT[one]).join(' and ');
        return (
          <>
            <Checkbox
              label={`Create the waiting ${work} afresh`}
              checked={choice.afresh}
              onChange={({ target }) => onChoose(step, { ...choice, afresh: target.checked })}
            />
            <p className="text-xs text-muted">
              {choice.afresh
                ? `They get the new ${what}, and lose their ${work === 'jobs' ? 'leases' : 'holders and drafts'}.`
                : `The ${what} changed. Otherwise they keep the old.`}
            </p>
          </>
        );
      },
    },
  ];
  return (
    <Table
      label="Mapping"
      columns={columns}
      rows={plan.steps}
      rowKey={({ elementId }) => elementId}
    />
  );
}
