import { useState, type ReactNode } from 'react';
import type { Absence } from '@/lib/absences/schemas';
import { fieldError } from '../api/api-error';
import { api } from '../api/client';
import { useApiMutation } from '../api/use-api-mutation';
import { useMe } from '../api/use-me';
import { Field } from '../ui/field';
import { FormDialog } from '../ui/form-dialog';
import { Input } from '../ui/input';
import { onWallClock } from '../ui/local-input';
import { PEOPLE } from '../ui/picker-sources';
import type { Named } from '../ui/search-list';
import { SearchPicker } from '../ui/search-picker';
import { absenceDates } from './absence-dates';

export function AbsenceDialog({
  forOthers,
  onClose,
}: {
  forOthers: boolean;
  onClose: () => void;
}): ReactNode {
  const me = useMe();
  const [person, setPerson] = useState<Named | null>(forOthers ? null : me);
  const [substitute, setSubstitute] = useState<Named | null>(null);
  const [firstDay, setFirstDay] = useState(
    () => onWallClock(new Date().toISOString(), me).toISODate() ?? '',
  );

  const save = useApiMutation(
    (values: FormData) =>
      api.post<Absence>('/absences', {
        userId: person?.id,
        substitute: substitute?.id ?? null,
        ...absenceDates(firstDay, String(values.get('lastDay')), me),
      }),
    { invalidates: ['/absences', '/tasks'], success: 'Absence saved', inlineError: true },
  );
  const hint =
    me.access === 'worker'
      ? 'They get the tasks that they are eligible for. Managers are shown the rest.'
      : 'They get every task that the model does not exclude them from.';

  return (
    <FormDialog
      title="Add an absence"
      submitLabel="Save"
      submitDisabled={!person}
      onSubmit={save.mutateAsync}
      onClose={onClose}
    >
      {(error) => (
        <>
          {forOthers && (
            <Field label="Who is away">
              <SearchPicker source={PEOPLE} value={person} onChange={setPerson} />
            </Field>
          )}
          <div className="grid grid-cols-2 gap-3">
            <Field label="First day" error={fieldError(error, 'startsAt')}>
              <Input
                type="date"
                required
                value={firstDay}
                onChange={(event) => setFirstDay(event.target.value)}
              />
            </Field>
            <Field label="Last day" error={fieldError(error, 'endsAt')}>
              <Input type="date" name="lastDay" required min={firstDay} />
            </Field>
          </div>
          <Field label="Substitute" hint={hint} error={fieldError(error, 'substitute')}>
            <SearchPicker
              source={PEOPLE}
              value={substitute}
              onChange={setSubstitute}
              placeholder="Nobody"
            />
          </Field>
        </>
      )}
    </FormDialog>
  );
}
