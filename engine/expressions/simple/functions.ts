import { attempt } from 'es-toolkit';
import { parseExactJson } from '../../base/exact-numbers';
import type { Dialect } from '../core/expression';
import { revive, toMoment, toText, type Value } from './coerce';
import { xpathBoolean, xpathNumber } from './xpath';
import type { DateTime } from 'luxon';

type SimpleFunction = (now: DateTime, first: Value, second: Value) => Value;

function spin(_now: DateTime, value: Value): Value {
  if (typeof value !== 'string') return value;
  const [, parsed] = attempt(() => parseExactJson(value));
  if (!parsed) throw new Error('The text is not JSON.');
  if (!parsed.ok) throw new Error(`${parsed.error.path}: ${parsed.error.message}`);
  return parsed.value;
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

const currentTime: SimpleFunction = (now) => now;

const JUEL: Record<string, SimpleFunction> = {
  now: currentTime,
  dateTime: currentTime,
  'date:now': currentTime,
  'date:toDate': (now, text) => toMoment(revive(text, now.zone.name)),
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
};

export const FUNCTIONS: Record<Dialect, Record<string, SimpleFunction>> = {
  juel: JUEL,
  groovy: JUEL,
  javascript: JUEL,
  java: {},
  mvel: {},
  xpath: {
    boolean: (_now, value) => xpathBoolean(value),
    number: (_now, value) => xpathNumber(value),
    string: (_now: DateTime, value: Value) => toText(value),
    floor: (_now, value) => Math.floor(xpathNumber(value)),
    ceiling: (_now, value) => Math.ceil(xpathNumber(value)),
    round: (_now, value) => Math.round(xpathNumber(value)),
    count: (_now, value) => (value === null ? 0 : [value].flat().length),
    contains: (_now, text, part) => toText(text).includes(toText(part)),
    'starts-with': (_now, text, start) => toText(text).startsWith(toText(start)),
    'string-length': (_now, text) => toText(text).length,
  },
};
