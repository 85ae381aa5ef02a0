import { isFigure, type Field, type FieldValues } from '@/engine/tasks/fields/field';
import { useMe } from '@/components/client/api/use-me';
import { useUrlState } from '@/components/client/api/use-url-state';
import { FieldCell } from '@/components/kit/fields/field-text';
import { sortedBy } from '@/components/kit/fields/format-field';
import { directionOf, SortButton } from '@/components/kit/fields/sort-button';
import { readColumns, toggleSort } from '@/components/kit/navigation/table-state';
import { useFields } from '@/components/kit/fields/use-fields';
import { cn } from '@/components/ui/cn';
import type { Column } from '@/components/ui/table';

interface FieldTable {
  /** Those of the chosen process that the console may show this person. */
  fields: Field[];
  shown: Field[];
  columns: Column<{ fields: FieldValues }>[];
}

export function useFieldTable(): FieldTable {
  const [params, update] = useUrlState();
  const isInCharge = useMe().permissions.includes('work.manage');
  const fields = useFields(params.processId).filter(({ forManagers }) => forManagers && isInCharge);
  const shown = readColumns(fields, params.columns);
  const columns = shown.map((field): FieldTable['columns'][number] => {
    const direction = directionOf(field, params);
    const isRight = isFigure(field);
    return {
      id: `field:${field.name}`,
      header: '',
      direction,
      headerContent: (
        <SortButton
          {...{ direction, isRight }}
          label={field.label}
          note={sortedBy(field)}
          onClick={() => update({ ...toggleSort(field, params) })}
        />
      ),
      className: cn('max-w-48 truncate tabular-nums', isRight && 'text-right'),
      cell: (row) => <FieldCell field={field} of={row.fields} />,
    };
  });
  return { fields, shown, columns };
}
