import { DateTime } from 'luxon';
import type { Field, FieldType, FieldValue, FieldValues } from '@/engine/tasks/fields/field';
import { MAX_FIELD_LENGTH } from '@/engine/tasks/fields/field-value';
import { foldText } from '@/lib/platform/db/contains-text';
import { query } from '@/lib/platform/db/query';
import { settings } from '@/lib/platform/settings/settings';

/** By slot: a value, and the key to sort it by. An instance has null for those that it lacks. */
export type StoredFields = Record<string, [value: FieldValue, key: string] | null>;

/** What the SQL function `shown_fields` makes of them: the values that are still declared. */
export type ShownFields = [name: string, value: FieldValue, forManagers: boolean][];

export type Slotted = Pick<Field, 'name' | 'type'> & { slot: string };
export type ProcessField = Field & Slotted;

/** A value outlives a change between number and money, and no other change of type. */
export const withSlot = (field: Field): ProcessField => ({
  ...field,
  slot: `${field.name}:${field.type === 'money' ? 'number' : field.type}`,
});

/** An instance's slots say what to read, so a step needs no look at its process's declarations. */
export const slotsOf = (stored: StoredFields | null): Slotted[] =>
  Object.keys(stored ?? {}).map((slot) => {
    const [name = '', type] = slot.split(':');
    return { slot, name, type: type as FieldType };
  });

export async function readProcessFields(processId: string): Promise<ProcessField[]> {
  const [row] = await query<{ fields: ProcessField[] }>(
    'SELECT fields FROM process_fields WHERE process_id = $1',
    [processId],
  );
  return row?.fields ?? [];
}

/** A double's bits sort as it does, once the sign is flipped, and a negative one's other bits too. */
function numberKey(number: number): string {
  const bytes = Buffer.alloc(8);
  bytes.writeDoubleBE(number || 0);
  const bits = bytes.readBigUInt64BE();
  return BigInt.asUintN(64, number < 0 ? ~bits : bits | (1n << 63n))
    .toString(16)
    .padStart(16, '0');
}

/** A moment follows its day, so that a filter by day takes in that day's moments. */
function dateKey(date: string): string {
  if (!date.includes('T')) return date;
  const moment = DateTime.fromISO(date, { zone: settings().TIME_ZONE });
  return `${moment.toISODate()} ${moment.toUTC().toISO()}`;
}

/** Text whose bytes sort as the values do, so that one index serves every type. */
export function keyOf(type: FieldType, value: FieldValue): string {
  if (type === 'number' || type === 'money') return numberKey(Number(value));
  if (type === 'date') return dateKey(String(value));
  if (type !== 'text') return String(value);
  return foldText(String(value)).slice(0, MAX_FIELD_LENGTH).toWellFormed();
}

/** `values` are in the order of `fields`. */
export function toStored(fields: Slotted[], values: (FieldValue | null)[]): StoredFields | null {
  const entries = fields.map(({ slot, type }, index) => {
    const value = values[index] ?? null;
    return [slot, value === null ? null : [value, keyOf(type, value)]];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : null;
}

/** Rule C2: `all` for who may open the task, `marked` for its managers. */
export type FieldSight = 'all' | 'marked' | 'none';

export const toValues = (shown: ShownFields | null, sight: FieldSight): FieldValues =>
  Object.fromEntries(
    (shown ?? []).filter(([, , isMarked]) => sight === 'all' || (sight === 'marked' && isMarked)),
  );

/** What a search of a task's values finds it by. */
export function valueText(
  summary: string | null,
  fields: StoredFields | null = null,
  searchText = '',
): string {
  const values = Object.values(fields ?? {}).map((entry) => entry?.[0]);
  const words = [summary, ...values, searchText].filter((one) => one && one !== true);
  return foldText(words.join('\n'));
}
