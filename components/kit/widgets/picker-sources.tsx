import { Person } from '@/components/ui/avatar';
import type { PickerSource } from './search-picker';

export const PEOPLE: PickerSource = {
  noun: 'people',
  path: '/people',
  findsIds: true,
  renderItem: ({ id, name }) => (
    <>
      <Person name={name ?? id} />
      <span className="truncate text-xs text-muted">{id}</span>
    </>
  ),
};

export const GROUPS: PickerSource = { noun: 'groups', path: '/groups', findsIds: true };

export const QUEUES: PickerSource = { noun: 'queues', path: '/queues', query: { active: true } };
