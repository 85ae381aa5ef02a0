import { attempt, chunk, isEqual, isPlainObject, uniqWith } from 'es-toolkit';
import {
  evaluate,
  FeelDate,
  FeelDateTime,
  FeelDuration,
  parseDate,
  parseDateTime,
  type FeelFunction,
} from 'feelin';
import type { Environment } from '../../environment';
import { ownValue } from '../../json';
import { toJson } from '../to-json';
import { define } from './helpers';
import { DIALECT } from './syntax';

/** One of ours, or one of feelin's own. */
export type Callable = FeelFunction | ((...values: unknown[]) => unknown);

type Context = Record<string, unknown>;

const onText = (
  parameters: string[],
  body: (text: string, other: string) => unknown,
): FeelFunction =>
  define(parameters, (text: unknown, other: string) =>
    typeof text === 'string' ? body(text, other) : null,
  );

const onList = (
  parameters: string[],
  body: (list: unknown[], size: number) => unknown,
): FeelFunction =>
  define(parameters, (list: unknown, size: number) =>
    Array.isArray(list) ? body(list, size) : null,
  );

function getValue(context: unknown, keys: unknown): unknown {
  const step = (value: unknown, key: unknown): unknown =>
    isPlainObject(value) ? (ownValue(value as Context, String(key)) ?? null) : null;
  return [keys].flat().reduce(step, context);
}

function contextPut(context: unknown, keys: unknown, value: unknown): unknown {
  const [key, ...rest] = [keys].flat();
  if (!isPlainObject(context) || typeof key !== 'string') return null;
  const entry = rest.length > 0 ? contextPut(getValue(context, key) ?? {}, rest, value) : value;
  return { ...context, [key]: entry ?? null };
}

function check(value: unknown, condition: unknown, cause: unknown): unknown {
  if (condition === true) return value;
  throw new Error(typeof cause === 'string' ? cause : 'An assertion does not hold.');
}

function cycle(first: unknown, second: unknown): string | null {
  const [times, interval] = second === undefined ? [null, first] : [first, second];
  return interval instanceof FeelDuration ? `R${String(times ?? '')}/${interval.iso}` : null;
}

function lastDayOfMonth(date: unknown): unknown {
  if (!(date instanceof FeelDate || date instanceof FeelDateTime)) return null;
  return parseDate(`${date.iso.slice(0, 8)}${date.value.daysInMonth}`);
}

const duplicates = (list: unknown[]): unknown[] =>
  uniqWith(list, isEqual).filter((item) => list.filter((other) => isEqual(item, other)).length > 1);

const toBase64 = (text: string): string =>
  btoa(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(''));

const fromBase64 = (text: string): string =>
  new TextDecoder().decode(Uint8Array.from(atob(text), (character) => character.charCodeAt(0)));

/** Zeebe's additions to FEEL. */
const EXTRAS: Record<string, FeelFunction> = {
  'is defined': define(['value'], (value: unknown) => value != null),
  'get or else': define(
    ['value', 'default'],
    (value: unknown, other: unknown) => value ?? other ?? null,
  ),
  assert: define(['value', 'condition', 'cause'], check),
  'get value': define(['context', 'key'], getValue),
  'context put': define(['context', 'key', 'value'], contextPut),
  put: define(['context', 'key', 'value'], contextPut),
  'is blank': onText(['string'], (text) => text.trim() === ''),
  trim: onText(['string'], (text) => text.trim()),
  extract: onText(['string', 'pattern'], (text, pattern) => [
    ...(text.match(new RegExp(pattern, 'g')) ?? []),
  ]),
  'to base64': onText(['value'], toBase64),
  'from base64': onText(['value'], (text) => attempt(() => fromBase64(text))[1]),
  'to json': define(['value'], (value: unknown) => JSON.stringify(toJson(value))),
  'from json': onText(['value'], (text) => attempt((): unknown => JSON.parse(text))[1]),
  'is empty': onList(['list'], (list) => list.length === 0),
  'duplicate values': onList(['list'], duplicates),
  partition: onList(['list', 'size'], (list, size) => attempt(() => chunk(list, size))[1]),
  'last day of month': define(['date'], lastDayOfMonth),
  cycle: define(['repetitions', 'interval'], cycle),
  fromAi: define(['value', 'description', 'type', 'schema', 'options'], (value: unknown) => value),
};

/** The functions that look outside the expression. */
export function environmentFunctions({
  now,
  uuid,
}: Pick<Environment, 'now' | 'uuid'>): Record<string, FeelFunction> {
  function draw(): string {
    if (uuid) return uuid();
    throw new Error('Only a running process can draw a uuid() or a random number().');
  }
  return {
    now: define([], () => parseDateTime(now)),
    today: define([], () => parseDate(now.slice(0, 10))),
    uuid: define([], draw),
    'random number': define([], () => parseInt(draw().slice(-12), 16) / 16 ** 12),
  };
}

/** They stand in for the real ones until an expression is run. */
const UNBOUND = environmentFunctions({ now: '' });

export const aliasOf = (name: string): string => `_call_${name.replaceAll(' ', '_')}`;

export function findFunction(called: string): Callable | null {
  const name = called === 'put all' ? 'context merge' : called;
  // Without backticks, `years and months duration` would be a conjunction.
  const builtIn = (): unknown =>
    /^[a-z]+( [a-z]+)*$/.test(name) && evaluate(`\`${name}\``, {}, DIALECT).value;
  const own = ownValue(EXTRAS, name) ?? ownValue(UNBOUND, name);
  return own ?? ((attempt(builtIn)[1] || null) as Callable | null);
}
