import { duration, FeelDuration, parseDate, parseDateTime, parseTime } from 'feelin';
import { Duration } from 'luxon';
import { calleeOf, type Syntax } from './syntax';

export type TemporalKind = 'date' | 'time' | 'date and time' | 'duration' | 'any';

const KINDS = new Map<string | null, TemporalKind>([
  ['today', 'date'],
  ['date', 'date'],
  ['now', 'date and time'],
  ['date and time', 'date and time'],
  ['time', 'time'],
  ['duration', 'duration'],
]);

/** What kind of date, time or duration a node gives, as far as its syntax tells. */
export function temporalKindOf(node: Syntax): TemporalKind | null {
  if (node.type === 'AtLiteral') return kindOfText(node.text.replace(/^@\s*"/, ''));
  const called = KINDS.get(calleeOf(node));
  if (called) return called;
  if (!/^(DateTimeLiteral|ParenthesizedExpression|ArithmeticExpression)$/.test(node.type))
    return null;

  const kinds = node.children.map(temporalKindOf).filter((kind) => kind !== null);
  if (kinds.length === 0) return null;
  if (node.type !== 'ArithmeticExpression') return kinds[0] ?? null;
  // Only a moment plus or minus a duration is sure to be a moment of the same kind.
  return kinds[1] === 'duration' ? (kinds[0] ?? null) : 'any';
}

function kindOfText(text: string): TemporalKind {
  if (/^-?P/.test(text)) return 'duration';
  if (/^\d\d:/.test(text)) return 'time';
  return /^.{10}T/.test(text) ? 'date and time' : 'date';
}

/** Turns ISO text as it is stored into the narrower form that feelin reads. */
export function normaliseIso(value: unknown, kind: TemporalKind): unknown {
  if (typeof value !== 'string') return value;
  if (kind === 'date') return value.replace(/^(\d{4}-\d\d-\d\d)T.*$/, '$1');
  if (kind === 'duration') return value.replace(/P(\d+)W$/, (_, weeks) => `P${Number(weeks) * 7}D`);
  return value.replace(/(Z|[+-]\d\d:\d\d)?\[([^\]]+)\]$/, '@$2');
}

const PARSERS = { date: parseDate, time: parseTime, 'date and time': parseDateTime, duration };

/** Reads ISO text as a date, time or duration. Anything else is left as it is. */
export function toTemporal(value: unknown, wanted: TemporalKind): unknown {
  if (typeof value !== 'string' || !/^(\d{4}-\d\d-\d\d|\d\d:\d\d|-?P[\dT])/.test(value))
    return value;
  const kind = (wanted === 'any' ? kindOfText(value) : wanted) as keyof typeof PARSERS;
  return PARSERS[kind](normaliseIso(value, kind) as string) ?? value;
}

/** Multiplication and division, which feelin has for numbers only. */
export function scale(left: unknown, operator: '*' | '/', right: unknown): unknown {
  if (operator === '/' && right === 0) return null;
  if (typeof right === 'number') {
    if (typeof left === 'number') return operator === '*' ? left * right : left / right;
    if (!(left instanceof FeelDuration)) return null;
    const amount = Math.round(scale(lengthOf(left), operator, right) as number);
    if (!left.yearsMonths) return duration(amount);
    return duration(`${amount < 0 ? '-' : ''}P${Math.abs(amount)}M`);
  }
  if (!(right instanceof FeelDuration)) return null;
  if (operator === '*') return typeof left === 'number' ? scale(right, '*', left) : null;
  const isAlike = left instanceof FeelDuration && left.yearsMonths === right.yearsMonths;
  return isAlike ? scale(lengthOf(left), '/', lengthOf(right)) : null;
}

/** In months or in milliseconds, after the duration's kind. */
const lengthOf = (value: FeelDuration): number =>
  Duration.fromISO(value.iso).as(value.yearsMonths ? 'months' : 'milliseconds');
