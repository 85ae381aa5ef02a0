import type { ReactNode } from 'react';
import { useApiQuery } from '@/components/client/api/use-api-query';
import { useUrlState } from '@/components/client/api/use-url-state';
import { Options, Select } from '@/components/ui/input';
import { PEOPLE } from './picker-sources';
import type { Named } from './search-list';
import { SearchPicker, type PickerSource } from './search-picker';
import { chooseProcess } from '@/components/kit/navigation/table-state';

export const PROCESSES: PickerSource = {
  noun: 'processes',
  path: '/processes',
  query: { all: true },
};

/** With services and people who have left, who can still hold tasks and are in the log. */
export const ACCOUNTS: PickerSource = { ...PEOPLE, query: { all: true } };

/** The id stands in for the name until that arrives, or where nothing has this id. */
export function useNamed(
  { path, query }: PickerSource,
  id: string | null | undefined,
): Named | null {
  const found = useApiQuery(
    path,
    { ...query, q: id, limit: 200 },
    { enabled: Boolean(id), staleTime: 60_000 },
  );
  return id ? (found.data?.items.find((item) => item.id === id) ?? { id, name: id }) : null;
}

interface FilterProps {
  /** Its key in the address. */
  name: string;
  label: string;
}

export function UrlPicker({
  name,
  label,
  source,
}: FilterProps & { source: PickerSource }): ReactNode {
  const [state, update] = useUrlState();
  return (
    <SearchPicker
      source={source}
      aria-label={label}
      placeholder={label}
      className="w-36 max-sm:grow"
      value={useNamed(source, state[name])}
      onChange={(item) =>
        update(name === 'processId' ? chooseProcess(item?.id, state) : { [name]: item?.id })
      }
    />
  );
}

/** The address's value for `name` if it is among the options, else the first of them. */
export function useUrlChoice<Value extends string>(
  name: string,
  options: Record<Value, unknown>,
): Value {
  const [state] = useUrlState();
  const values = Object.keys(options) as Value[];
  return values.find((value) => Object.is(value, state[name])) ?? (values[0] as Value);
}

export function UrlSelect({
  name,
  label,
  options,
}: FilterProps & { options: Record<string, string> }): ReactNode {
  const [, update] = useUrlState();
  return (
    <Select
      aria-label={label}
      className="max-sm:grow"
      value={useUrlChoice(name, options)}
      onChange={({ target }) => update({ [name]: target.value })}
    >
      <Options of={Object.entries(options)} />
    </Select>
  );
}
