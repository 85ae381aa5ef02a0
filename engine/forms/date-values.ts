import { DateTime } from 'luxon';
import type { Component } from './component';

const SHAPES: Record<string, RegExp> = {
  date: /^\d{4}-\d\d-\d\d$/,
  time: /^\d\d:\d\d/,
  datetime: /^\d{4}-\d\d-\d\dT\d\d/,
};

/** A date field's value in ISO 8601, or null if the text is not one. */
export function readDate(
  { subtype = 'date', datePattern }: Component,
  text: string,
): string | null {
  // A field with a pattern comes from a dialect whose one date type holds dates and moments alike.
  const shapes = datePattern ? [SHAPES.date, SHAPES.datetime] : [SHAPES[subtype]];
  if (shapes.some((shape) => shape?.test(text)) && DateTime.fromISO(text).isValid) return text;
  if (!datePattern) return null;

  const format = luxonFormat(datePattern);
  const date = DateTime.fromFormat(text.trim(), format, {
    zone: 'utc',
    setZone: true,
    locale: 'en',
  });
  if (!hasTime(datePattern)) return date.toISODate();
  return date.toISO({
    suppressSeconds: true,
    suppressMilliseconds: true,
    includeOffset: /[XZ]/.test(unquoted(datePattern)),
  });
}

/** The value in the one shape that the field's picker can show. */
export function shownDate(component: Component, text: string): string | null {
  const iso = readDate(component, text);
  if (iso === null || !component.datePattern) return iso;
  if (component.subtype !== 'datetime') return iso.slice(0, 10);
  return iso.includes('T') ? iso : `${iso}T00:00`;
}

export const hasTime = (javaPattern: string): boolean => /[Hhk]/.test(unquoted(javaPattern));

const unquoted = (pattern: string): string => pattern.replaceAll(/'[^']*'/g, '');

/** Java's letters are Luxon's, but for years, zones and the 24-hour clock. */
function luxonFormat(javaPattern: string): string {
  return javaPattern.replaceAll(/'[^']*'|([A-Za-z])\1*/g, (token, letter: string | undefined) => {
    if (letter === 'y' || letter === 'Y') return token.length === 2 ? 'yy' : 'yyyy';
    if (letter === 'X') return 'ZZ';
    if (letter === 'Z') return 'ZZZ';
    return letter === 'k' ? 'H' : token;
  });
}
