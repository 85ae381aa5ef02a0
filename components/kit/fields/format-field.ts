import { memoize } from 'es-toolkit';
import type { Field, FieldValue } from '@/engine/tasks/fields/field';
import { formatDay, formatTime, type Region } from '@/components/ui/format-time';

// Making a formatter costs far more than using one, and a table uses hundreds.
const numberFormat = memoize(
  ({ locale, currency }: { locale?: string; currency?: string }) =>
    new Intl.NumberFormat(locale, {
      ...(currency && { style: 'currency', currency }),
      // What somebody approves is never shown rounded.
      maximumFractionDigits: 20,
    }),
  { getCacheKey: ({ locale, currency }) => `${locale} ${currency}` },
);

/** A value in the reader's locale. A person stays an id: `FieldText` finds the name. */
export function formatField(
  { type, currency }: Pick<Field, 'type' | 'currency'>,
  value: FieldValue,
  region: Region,
): string {
  const text = String(value);
  switch (type) {
    case 'number':
    case 'money':
      return numberFormat({ locale: region.locale ?? undefined, currency }).format(
        text as `${number}`,
      );
    case 'date':
      if (Number.isNaN(Date.parse(text))) return text;
      return text.includes('T') ? formatTime(text, region) : formatDay(text, region);
    case 'boolean':
      return text === 'true' ? 'Yes' : 'No';
    default:
      return text;
  }
}
