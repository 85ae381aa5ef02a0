import { ownValue } from '../../base/json';
import { constant, method, operator, type Node } from './node';

type Expansion = (value: Node, first: Node, second: Node) => Node;

const isSet = (value: Node): Node => operator('!=', value, constant(null));

/** jBPM's editor writes every operand as text, which the comparison converts. */
const compare =
  (sign: string): Expansion =>
  (value, other) =>
    operator('&&', isSet(value), operator(sign, value, other));

const onText =
  (name: string): Expansion =>
  (value, part) =>
    operator('&&', isSet(value), method(name, value, part));

const unary =
  (name: string): Expansion =>
  (value) =>
    method(name, value);

const toBoolean: Expansion = (value) => operator('==', value, constant(true));

/** What the static methods in Java conditions come to. `KieFunctions` is jBPM's condition editor's. */
const STATIC_METHODS: Record<string, Expansion> = {
  'KieFunctions.isTrue': toBoolean,
  'KieFunctions.isFalse': (value) => operator('==', value, constant(false)),
  'KieFunctions.isNull': (value) => operator('!', isSet(value)),
  'KieFunctions.isEmpty': (value) => operator('empty', value),
  'KieFunctions.equalsTo': (value, other) => operator('==', value, other),
  'KieFunctions.greaterThan': compare('>'),
  'KieFunctions.greaterOrEqualThan': compare('>='),
  'KieFunctions.lessThan': compare('<'),
  'KieFunctions.lessOrEqualThan': compare('<='),
  'KieFunctions.between': (value, least, most) =>
    operator('&&', compare('>=')(value, least, most), operator('<=', value, most)),
  'KieFunctions.contains': onText('contains'),
  'KieFunctions.startsWith': onText('startsWith'),
  'KieFunctions.endsWith': onText('endsWith'),
  'Objects.equals': (value, other) =>
    operator('?', isSet(value), method('equals', value, other), operator('!', isSet(other))),
  'Boolean.parseBoolean': toBoolean,
  'Boolean.valueOf': toBoolean,
  'Integer.parseInt': unary('toInteger'),
  'Integer.valueOf': unary('toInteger'),
  'Long.parseLong': unary('toInteger'),
  'Long.valueOf': unary('toInteger'),
  'Double.parseDouble': unary('doubleValue'),
  'Double.valueOf': unary('doubleValue'),
  'String.valueOf': unary('toString'),
  'Math.abs': unary('abs'),
  'Math.round': unary('round'),
  'Math.floor': unary('floor'),
  'Math.ceil': unary('ceil'),
  'Math.max': (value, other) => method('max', value, other),
  'Math.min': (value, other) => method('min', value, other),
};

export function staticCall(type: string, name: string, operands: Node[]): Node | null {
  const expand = ownValue(STATIC_METHODS, `${type}.${name}`);
  return expand?.length === operands.length ? expand(...(operands as [Node, Node, Node])) : null;
}
