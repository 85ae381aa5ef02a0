import { FeelDate, FeelDateTime, FeelDuration, FeelTime, isFunction, isRange } from 'feelin';
import { DateTime } from 'luxon';
import type { Json } from '../json';
import { parseMoment } from '../time/iso';
import { MAX_DEPTH, MAX_RESULT_SIZE } from './limits';

/** Copies a result into plain JSON, with dates as ISO strings. Throws if that can't be stored. */
export function toJson(result: unknown): Json {
  let size = 0;

  function spend(text: string): string {
    size += text.length + 2;
    if (size <= MAX_RESULT_SIZE) return text;
    throw new Error(`The result is larger than ${MAX_RESULT_SIZE / 1e6} million characters.`);
  }

  function copy(value: unknown, depth: number): Json {
    if (depth > MAX_DEPTH) throw new Error(`The result is nested deeper than ${MAX_DEPTH} levels.`);
    if (typeof value === 'string') return spend(value);
    spend('');
    if (value == null) return null;
    if (typeof value === 'boolean') return value;
    if (typeof value === 'number') return finite(value);
    if (Array.isArray(value)) return value.map((item) => copy(item, depth + 1));
    if (typeof value === 'function' || isFunction(value) || isRange(value)) {
      throw new Error('The result is a function or a range, which is not data.');
    }
    const iso = isoText(value);
    if (iso !== null) return spend(iso);
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [spend(key), copy(item, depth + 1)]),
    );
  }

  return copy(result, 0);
}

function finite(value: number): number {
  if (!Number.isFinite(value)) throw new Error('The result is not a finite number.');
  return value === 0 ? 0 : value;
}

function isoText(value: unknown): string | null {
  if (value instanceof DateTime) return value.toJSDate().toISOString();
  if (value instanceof FeelDateTime) {
    // FEEL writes a named zone as `@Europe/Berlin`, which is not ISO 8601.
    const zoned = value.iso.includes('@') ? parseMoment(value.iso) : null;
    return zoned?.toISO({ suppressMilliseconds: true }) ?? value.iso;
  }
  const isTemporal =
    value instanceof FeelDate || value instanceof FeelTime || value instanceof FeelDuration;
  return isTemporal ? value.iso : null;
}
