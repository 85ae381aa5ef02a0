import { isEqual } from 'es-toolkit';
import { isJsonObject, type Json, type JsonObject, ownValue } from '@/engine/json';
import { failure, type Result, success } from '@/engine/result';

export const VARIABLE_TYPES = { text: 'Text', number: 'Number', boolean: 'Yes / no', json: 'JSON' };

/** A variable as it is being typed. */
export type VariableRow = { name: string; type: keyof typeof VARIABLE_TYPES; text: string };

export type RowFault = { name?: string; text?: string };

export function rowFor(name: string, value: Json): VariableRow {
  if (typeof value === 'string') return { name, type: 'text', text: value };
  if (typeof value === 'number') return { name, type: 'number', text: String(value) };
  if (typeof value === 'boolean') return { name, type: 'boolean', text: String(value) };
  return { name, type: 'json', text: JSON.stringify(value, null, 2) };
}

/** A draft comes back from the server, where any caller may have written it. */
export function rowsInDraft(rows: Json | undefined): VariableRow[] {
  const isRow = (row: Json): row is VariableRow =>
    isJsonObject(row) &&
    typeof row.name === 'string' &&
    typeof row.text === 'string' &&
    Object.hasOwn(VARIABLE_TYPES, String(row.type));
  return Array.isArray(rows) ? rows.filter(isRow) : [];
}

/** The variables that differ from `data`, or each row's faults. Untouched blank rows are skipped. */
export function changedVariables(
  rows: VariableRow[],
  data: JsonObject,
): Result<JsonObject, RowFault[]> {
  const values = new Map<string, Json>();
  const faults = rows.map((row): RowFault => {
    const name = row.name.trim();
    if (name === '') return row.text.trim() === '' ? {} : { name: 'Give it a name.' };
    if (values.has(name)) return { name: 'This name is used above.' };
    const value = readValue(row);
    values.set(name, value.ok ? value.value : null);
    return value.ok ? {} : { text: value.error };
  });
  if (faults.some((fault) => fault.name ?? fault.text)) return failure(faults);
  const changed = [...values].filter(([name, value]) => !isEqual(value, ownValue(data, name)));
  return success(Object.fromEntries(changed));
}

function readValue({ type, text }: VariableRow): Result<Json> {
  switch (type) {
    case 'text':
      return success(text);
    case 'boolean':
      return text === '' ? failure('Choose yes or no.') : success(text === 'true');
    case 'number':
      // "1,200" is 1.2 to some people, so commas are refused rather than guessed at.
      return text.trim() !== '' && Number.isFinite(Number(text))
        ? success(Number(text))
        : failure('Enter a number, such as 1200.5.');
    case 'json':
      try {
        return success(JSON.parse(text));
      } catch (error) {
        return failure(`This is not valid JSON: ${(error as Error).message}.`);
      }
  }
}
