import { DateTime } from 'luxon';
import { isHeldExactly } from '../../base/exact-numbers';
import { normaliseId } from '../../base/ids';
import type { Json } from '../../base/json';
import { isNumeric } from '../../forms/shown-value';
import type { FieldType, FieldValue } from './field';

/** A cell of a list, and a key of an index, need no more. */
export const MAX_FIELD_LENGTH = 200;

const isScalar = (value: Json): boolean => typeof value !== 'object';

function asText(value: Json): string | null {
  const parts = Array.isArray(value) ? value.slice(0, MAX_FIELD_LENGTH) : [value];
  const text = parts.filter(isScalar).join(', ').trim();
  return text.slice(0, MAX_FIELD_LENGTH).replaceAll('\0', '').toWellFormed() || null;
}

function asNumber(value: Json): number | string | null {
  if (!isNumeric(value) || !Number.isFinite(Number(value))) return null;
  return isHeldExactly(String(value)) ? Number(value) : String(value).trim();
}

function asDate(value: Json, zone: string): string | null {
  if (typeof value !== 'string' || !/^\d{4}-\d\d-\d\d($|T)/.test(value)) return null;
  // FEEL writes a zone after an at sign.
  const date = DateTime.fromISO(value.replace(/@(.+)/, '[$1]'), { zone });
  if (!date.isValid) return null;
  return /^.{10}$|(Z|:\d\d[.\d]*[+-]\d\d:\d\d)$/.test(value) ? value : date.toUTC().toISO();
}

/** A variable as a field of this type has it. What does not fit the type is missing. */
export function fieldValue(type: FieldType, value: Json, timeZone: string): FieldValue | null {
  switch (type) {
    case 'text':
      return asText(value);
    case 'number':
    case 'money':
      return asNumber(value);
    case 'date':
      return asDate(value, timeZone);
    case 'person':
      return typeof value === 'object' ? null : asText(normaliseId(String(value)));
    case 'boolean':
      return isScalar(value) && /^(true|false)$/i.test(String(value))
        ? String(value).toLowerCase() === 'true'
        : null;
  }
}
