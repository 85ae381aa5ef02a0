import { literal, type Expression } from '../../../expressions/expression';
import type { DeclaredOutput } from '../../../forms/form';
import { resolve, type Context } from '../../context';
import { attribute, flag, type XmlElement } from '../../files/xml-element';

/** By the last word of a type's name in XML Schema, Java or FEEL. */
const TYPES: [RegExp, DeclaredOutput['type']][] = [
  [/^t?string$/i, 'string'],
  [/^t?bool(ean)?$/i, 'boolean'],
  [/^(int|integer|long|short|biginteger)$/i, 'integer'],
  [/^(number|double|float|decimal|bigdecimal)$/i, 'number'],
];

/** The type of a data input, output or object. */
export function typeOf(context: Context, item: XmlElement): DeclaredOutput['type'] {
  const reference = attribute(item, 'itemSubjectRef');
  const definition = resolve(context, reference);
  if (flag(item, 'isCollection') || flag(definition, 'isCollection')) return 'any';
  const javaType = item.attributes.find(({ name }) => name === 'dtype')?.value;
  const name = attribute(definition, 'structureRef') ?? javaType ?? reference ?? '';
  const word = name.replace(/^.*[:.#]/, '');
  return TYPES.find(([pattern]) => pattern.test(word))?.[1] ?? 'any';
}

/** Text as a value of the item's type. */
export function typedConstant(context: Context, item: XmlElement, text: string): Expression {
  const type = typeOf(context, item);
  if (type === 'boolean') return literal(text.toLowerCase() === 'true');
  const isNumber = (type === 'integer' || type === 'number') && Number.isFinite(Number(text));
  return literal(isNumber ? Number(text) : text);
}
