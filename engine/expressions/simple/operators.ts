import {
  equals,
  isEmpty,
  order,
  propertyOf,
  toBoolean,
  toNumber,
  toText,
  type Value,
} from './coerce';
import type { Dialect } from './node';
import { xpathBoolean, xpathEquals, xpathNumber } from './xpath';

type Operator = (left: Value, right: Value) => Value;

/** Where the dialects differ. */
interface Coercions {
  truth: (value: Value) => boolean;
  number: (value: Value) => number;
  equals: (left: Value, right: Value) => boolean | null;
  order: (left: Value, right: Value) => number;
}

/** Java throws where JUEL reads null as false or zero. */
function notNull(value: Value): Value {
  if (value === null) throw new Error('A value that it needs is null.');
  return value;
}

export const COERCIONS: Record<Dialect, Coercions> = {
  juel: { truth: toBoolean, number: toNumber, equals, order },
  java: {
    truth: (value) => toBoolean(notNull(value)),
    number: (value) => toNumber(notNull(value)),
    equals,
    order: (left, right) => order(notNull(left), notNull(right)),
  },
  xpath: {
    truth: xpathBoolean,
    number: xpathNumber,
    equals: xpathEquals,
    order: (left, right) => xpathNumber(left) - xpathNumber(right),
  },
};

const concatenate: Operator = (left, right) => toText(left) + toText(right);

function operatorsOf({ truth, number, equals, order }: Coercions): Record<string, Operator> {
  return {
    '!': (value) => !truth(value),
    negate: (value) => -number(value),
    empty: isEmpty,
    '[]': propertyOf,
    '==': (left, right) => equals(left, right) === true,
    '!=': (left, right) => equals(left, right) === false,
    '<': (left, right) => order(left, right) < 0,
    '>': (left, right) => order(left, right) > 0,
    '<=': (left, right) => order(left, right) <= 0,
    '>=': (left, right) => order(left, right) >= 0,
    '+=': concatenate,
    '+': (left, right) => number(left) + number(right),
    '-': (left, right) => number(left) - number(right),
    '*': (left, right) => number(left) * number(right),
    '/': (left, right) => number(left) / number(right),
    '%': (left, right) => number(left) % number(right),
  };
}

const javaPlus: Operator = (left, right) =>
  typeof left === 'string' || typeof right === 'string'
    ? concatenate(left, right)
    : COERCIONS.java.number(left) + COERCIONS.java.number(right);

const OPERATORS: Record<Dialect, Record<string, Operator>> = {
  juel: operatorsOf(COERCIONS.juel),
  java: { ...operatorsOf(COERCIONS.java), '+': javaPlus },
  xpath: operatorsOf(COERCIONS.xpath),
};

export const applyOperator = (
  dialect: Dialect,
  name: string,
  [left = null, right = null]: Value[],
): Value => (OPERATORS[dialect][name] as Operator)(left, right);
