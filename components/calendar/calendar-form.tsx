import type { ReactNode } from 'react';
import type { WorkingCalendar } from '@/engine/time/working-calendar';
import { fieldError } from '../api/api-error';
import { api } from '../api/client';
import { useApiMutation } from '../api/use-api-mutation';
import { useMe } from '../api/use-me';
import { Button } from '../ui/button';
import { Field } from '../ui/field';
import { Checkbox, Input, Select, Textarea } from '../ui/input';
import { Notice } from '../ui/notice';

const DAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];
const OFFICE_HOURS = { days: [1, 2, 3, 4, 5], start: '09:00', end: '17:00', holidays: [] };

function readForm(values: FormData): WorkingCalendar {
  return {
    timeZone: String(values.get('timeZone')),
    days: values.getAll('days').map(Number),
    start: String(values.get('start')),
    end: String(values.get('end')),
    holidays: String(values.get('holidays'))
      .split(/[\s,;]+/)
      .filter(Boolean),
  };
}

export function CalendarForm({ calendar }: { calendar: WorkingCalendar | null }): ReactNode {
  const me = useMe();
  const { timeZone, days, start, end, holidays }: WorkingCalendar = calendar ?? {
    ...OFFICE_HOURS,
    timeZone: me.timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone,
  };
  const invalidates = ['/calendar'];
  const save = useApiMutation((values: FormData) => api.put('/calendar', readForm(values)), {
    invalidates,
    success: 'Calendar saved',
    inlineError: true,
  });
  const remove = useApiMutation(() => api.delete('/calendar'), {
    invalidates,
    success: 'All time counts now',
  });

  return (
    <form
      className="space-y-4 rounded-lg border bg-surface p-4"
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate(new FormData(event.currentTarget));
      }}
    >
      <fieldset>
        <legend className="mb-1.5 font-medium">Working days</legend>
        <div className="flex flex-wrap gap-x-4 gap-y-1">
          {DAYS.map((name, index) => (
            <Checkbox
              key={name}
              label={name}
              name="days"
              value={index + 1}
              defaultChecked={days.includes(index + 1)}
            />
          ))}
        </div>
      </fieldset>
      <div className="grid gap-3 sm:grid-cols-3">
        <Field label="From">
          <Input type="time" name="start" required defaultValue={start} />
        </Field>
        <Field label="Until" error={fieldError(save.error, 'end')}>
          <Input type="time" name="end" required defaultValue={end} />
        </Field>
        <Field label="Time zone">
          <Select name="timeZone" className="w-full" defaultValue={timeZone}>
            {[...new Set([timeZone, ...Intl.supportedValuesOf('timeZone')])].sort().map((zone) => (
              <option key={zone}>{zone}</option>
            ))}
          </Select>
        </Field>
      </div>
      <Field label="Holidays" hint="One date a line, such as 2030-12-25.">
        <Textarea name="holidays" rows={6} defaultValue={holidays.join('\n')} />
      </Field>
      {save.error && <Notice tone="danger">{save.error.message}</Notice>}
      <div className="flex justify-end gap-2">
        {calendar && (
          <Button busy={remove.isPending} onClick={() => remove.mutate()}>
            Count all time
          </Button>
        )}
        <Button type="submit" variant="primary" busy={save.isPending}>
          Save
        </Button>
      </div>
    </form>
  );
}
