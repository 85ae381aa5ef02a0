import { Fragment, type ReactNode } from 'react';
import type { Field, FieldValue, FieldValues } from '@/engine/tasks/fields/field';
import { useMe } from '@/components/client/api/use-me';
import { PersonName } from '@/components/kit/widgets/person-name';
import { formatField } from './format-field';
import { useFields } from './use-fields';

export const valueOf = (values: FieldValues, { name }: Field): FieldValue | undefined =>
  Object.hasOwn(values, name) ? values[name] : undefined;

export function FieldText({ field, value }: { field: Field; value?: FieldValue }): ReactNode {
  const me = useMe();
  if (value === undefined) return null;
  if (field.type === 'person') return <PersonName id={String(value)} />;
  return formatField(field, value, me);
}

export function FieldCell({ field, of }: { field: Field; of: FieldValues }): ReactNode {
  const me = useMe();
  const value = valueOf(of, field);
  if (value === undefined) return <span className="text-muted">–</span>;
  return (
    <span title={field.type === 'text' ? formatField(field, value, me) : undefined}>
      <FieldText field={field} value={value} />
    </span>
  );
}

interface Row {
  processId: string | null;
  summary?: string | null;
  fields: FieldValues;
}

/** The fields that a row has values for. One that has none asks for nothing. */
export function useFilledFields({ processId, fields: values }: Row): Field[] {
  const fields = useFields(Object.keys(values).length > 0 ? processId : null);
  return fields.filter((field) => valueOf(values, field) !== undefined);
}

const MOST_IN_A_LINE = 3;

/** A row's first fields in a line, led by the one that its list is sorted by. */
export function FirstFields({
  of,
  sortedBy,
  className,
}: {
  of: Row;
  sortedBy?: string;
  className?: string;
}): ReactNode {
  const shown = useFilledFields(of)
    .filter((field) => valueOf(of.fields, field) !== of.summary)
    .toSorted((a, b) => Number(b.name === sortedBy) - Number(a.name === sortedBy))
    .slice(0, MOST_IN_A_LINE);
  if (Object.keys(of.fields).length === 0) return null;
  return (
    <span className={className}>
      {shown.map((field, index) => (
        <Fragment key={field.name}>
          {index > 0 && <span className="text-muted"> · </span>}
          <span
            title={field.label}
            className={field.type === 'money' ? 'font-medium text-ink' : ''}
          >
            {/* A bare number, or a yes, says nothing. */}
            {(field.type === 'number' || field.type === 'boolean') && `${field.label}: `}
            <FieldText field={field} value={valueOf(of.fields, field)} />
          </span>
        </Fragment>
      ))}
    </span>
  );
}
