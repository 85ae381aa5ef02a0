import type { ReactNode } from 'react';
import { FACT_TYPES } from '@/engine/tasks/fact';
import type { QueryOf } from '@/lib/api/route/contract';
import { useApiQuery } from '@/components/client/api/use-api-query';
import { useMe } from '@/components/client/api/use-me';
import { useUrlState } from '@/components/client/api/use-url-state';
import { Input, Select } from '@/components/ui/input';
import { fromLocalInput, onWallClock } from '@/components/ui/local-input';
import { SearchPicker } from '@/components/kit/widgets/search-picker';
import { UrlSearch } from '@/components/kit/widgets/url-search';
import { describeAction } from './describe-entry';
import { ACCOUNTS } from '@/components/kit/widgets/url-filters';

/** The address holds days on the person's own calendar; the API takes moments. */
export function useAuditFilters(): QueryOf<'GET', '/audit/export'> {
  const me = useMe();
  const [{ q, source, action, actor, from = '', to = '' }] = useUrlState();
  const before = onWallClock(to, me).plus({ days: 1 }).toUTC().toISO();
  return { q, source, action, actor, from: fromLocalInput(from, me), before };
}

function DayFilter({ name, label }: { name: string; label: string }): ReactNode {
  const [state, update] = useUrlState();
  return (
    <label className="flex gap-x-2 text-muted max-sm:grow max-sm:flex-col sm:items-center">
      {label}
      <Input
        type="date"
        max="9999-12-30"
        className="sm:w-32 sm:pointer-coarse:w-40"
        defaultValue={state[name]}
        onChange={(event) => update({ [name]: event.target.value })}
      />
    </label>
  );
}

export function AuditFilters(): ReactNode {
  const [{ source, action, actor }, update] = useUrlState();
  const named = useApiQuery('/people', { ids: actor }, { enabled: Boolean(actor) });
  const chooseKind = (kind: string): void =>
    update(kind.includes('.') ? { action: kind, source: null } : { action: null, source: kind });
  return (
    <div className="flex flex-wrap gap-2">
      <UrlSearch label="Search the log" />
      <Select
        aria-label="Kind of entry"
        className="w-36 max-sm:grow"
        value={action ?? source ?? ''}
        onChange={(event) => chooseKind(event.target.value)}
      >
        <option value="">Everything</option>
        <option value="admin">Admin actions</option>
        <option value="task">Task history</option>
        <optgroup label="Tasks">
          {[...FACT_TYPES, 'read'].map((type) => (
            <option key={type} value={`task.${type}`}>
              {describeAction(`task.${type}`)}
            </option>
          ))}
        </optgroup>
      </Select>
      <SearchPicker
        source={ACCOUNTS}
        aria-label="Who"
        placeholder="Anybody"
        className="w-36 max-sm:grow"
        value={actor ? (named.data?.items[0] ?? { id: actor, name: null }) : null}
        onChange={(person) => update({ actor: person?.id })}
      />
      <div className="flex flex-wrap gap-2 max-sm:w-full">
        <DayFilter name="from" label="From" />
        <DayFilter name="to" label="To" />
      </div>
    </div>
  );
}
