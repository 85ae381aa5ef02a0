import { attempt } from 'es-toolkit';
import type { Json } from '../../json';
import { utc } from '../../time/iso';
import { toMoment, toText, type Value } from './coerce';
import type { Dialect } from './node';
import { xpathBoolean, xpathNumber } from './xpath';

type SimpleFunction = (now: string, first: Value, second: Value) => Value;

function spin(_now: string, value: Value): Value {
  if (typeof value !== 'string') return value;
  const [error, parsed] = attempt(() => JSON.parse(value) as Json);
  if (error) throw new Error('The text is not JSON.');
  return parsed;
}

/** Flowable's editor writes a list as text: `"a", "b"` or `1, 2`. */
function itemsOf(value: Value): string[] {
  if (value === null) throw new Error('A collection or a value that it needs is null.');
  if (typeof value !== 'string') return (Array.isArray(value) ? value : [value]).map(toText);
  const items = value.match(/\s*"[^"]*"|[^,]+/g) ?? [];
  return items.map((item) => item.trim().replace(/^"(.*)"$/s, '$1'));
}

const among =
  (quantifier: 'every' | 'some', holds: boolean): SimpleFunction =>
  (_now, collection, wanted) => {
    const items = new Set(itemsOf(collection));
    return itemsOf(wanted)[quantifier]((item) => items.has(item)) === holds;
  };

const currentTime: SimpleFunction = (now) => utc(now);

export const FUNCTIONS: Record<Dialect, Record<string, SimpleFunction>> = {
  juel: {
    now: currentTime,
    dateTime: currentTime,
    'date:now': currentTime,
    'date:toDate': (_now, text) => toMoment(text),
    'collection:allOf': among('every', true),
    'collection:anyOf': among('some', true),
    'collection:noneOf': among('some', false),
    'collection:notAllOf': among('every', false),
    'collection:contains': among('every', true),
    'collection:containsAny': among('some', true),
    'collection:notContainsAny': among('some', false),
    'collection:notContains': among('every', false),
    S: spin,
    JSON: spin,
  },
  java: {},
  xpath: {
    boolean: (_now, value) => xpathBoolean(value),
    number: (_now, value) => xpathNumber(value),
    string: (_now: string, value: Value) => toText(value),
    count: (_now, value) => (value === null ? 0 : [value].flat().length),
    contains: (_now, text, part) => toText(text).includes(toText(part)),
    'starts-with': (_now, text, start) => toText(text).startsWith(toText(start)),
    'string-length': (_now, text) => toText(text).length,
  },
};
