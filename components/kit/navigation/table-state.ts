// What the address says about a table of one process's fields.
import { BY_FIELD, isFigure, type Field } from '@/engine/tasks/fields/field';
import type { Query } from '@/components/client/api/client';

type Params = Partial<Record<string, string>>;

export interface FieldSort {
  sort: `field:${string}`;
  order: 'asc' | 'desc';
}

export function readFieldSort({ processId, sort, order }: Params): FieldSort | null {
  if (!processId || !sort?.startsWith(BY_FIELD)) return null;
  return { sort: sort as FieldSort['sort'], order: order === 'desc' ? 'desc' : 'asc' };
}

/** The address keeps them in one parameter, a line each, as a saved view can. */
export const readFilters = ({ processId, field }: Params): string[] | undefined =>
  processId && field ? field.split('\n') : undefined;

/** What a click on a field's heading sorts by. */
export function toggleSort(
  field: Pick<Field, 'name' | 'type'>,
  current: { sort?: string; order?: string },
): FieldSort {
  const sort = `${BY_FIELD}${field.name}` as const;
  const isDescending = current.sort === sort ? current.order !== 'desc' : isFigure(field);
  return { sort, order: isDescending ? 'desc' : 'asc' };
}

export function readColumns<Column extends { name: string; isUsual?: boolean }>(
  all: Column[],
  columns: string | undefined,
): Column[] {
  const chosen = columns?.split(',');
  return all.filter(({ name, isUsual = true }) => chosen?.includes(name) ?? isUsual);
}

/** Fields belong to one process, so choosing another lets go of all that names them. */
export const chooseProcess = (processId: string | null | undefined, { sort }: Params): Query => ({
  processId,
  sort: sort?.startsWith(BY_FIELD) ? null : sort,
  order: null,
  field: null,
  columns: null,
});
