import { z } from 'zod';
import type { Json } from '../../base/json';
import { failure, type Result, success } from '../../base/result';
import type { Component } from '../component';
import { readDate } from '../date-values';
import { isNumeric, TOO_MANY_DIGITS, wouldRound } from '../shown-value';

const attachments = z.array(z.object({ id: z.string().min(1), name: z.string().min(1) }));

const DATE_EXAMPLES: Record<string, string> = {
  date: 'a date, such as 2030-12-31',
  time: 'a time, such as 17:30',
  datetime: 'a date and time, such as 2030-12-31T17:30Z',
};

/** Checks the type of a sent value, and gives it as it is stored. Null clears any field. */
export function readValue(component: Component, value: Json): Result<Json> {
  if (value === null) return success(null);
  const only = (fits: boolean, message: string): Result<Json> =>
    fits ? success(value) : failure(message);
  switch (component.type) {
    case 'textfield':
    case 'textarea':
      return only(typeof value === 'string', 'Enter text.');
    case 'checkbox':
      return only(typeof value === 'boolean', 'Answer true or false.');
    case 'checklist':
    case 'taglist':
      return only(Array.isArray(value), 'Send a list of the chosen values.');
    case 'filepicker': {
      const files = attachments.safeParse(value);
      return files.success
        ? success(files.data)
        : failure('Send a list of attachments, each {id, name}.');
    }
    case 'number':
      return value === '' ? success(null) : readNumber(component, value);
    case 'datetime':
      return value === '' ? success(null) : readMoment(component, value);
    default:
      return success(value === '' ? null : value);
  }
}

function readNumber(component: Component, value: Json): Result<Json> {
  if (wouldRound(component, value)) return failure(TOO_MANY_DIGITS);
  if (component.serializeToString && isNumeric(value) && !/^[\s+]/.test(String(value))) {
    return success(String(value).trim());
  }
  return typeof value === 'number' ? success(value) : failure('Enter a number.');
}

function readMoment(component: Component, value: Json): Result<Json> {
  const iso = typeof value === 'string' ? readDate(component, value) : null;
  if (iso !== null) return success(iso);
  const pattern = component.datePattern ? `, or one like ${component.datePattern}` : '';
  return failure(`Enter ${DATE_EXAMPLES[component.subtype ?? 'date']}${pattern}.`);
}
