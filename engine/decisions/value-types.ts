import { isNumeric, mismatch } from '../expressions/simple/coerce';
import type { Json } from '../json';
import { attribute, type XmlElement } from '../model/files/xml-element';
import type { ValueType } from './decision';

export function typeOf(element: XmlElement | undefined): ValueType {
  const name = attribute(element, 'typeRef')?.replace(/^.*:/, '').toLowerCase() ?? '';
  if (['number', 'integer', 'long', 'double'].includes(name)) return 'number';
  return name === 'boolean' || name === 'string' ? name : 'any';
}

/** Forms often hold numbers and booleans as text. Throws if the value is of another type. */
export function conform(value: Json, type: ValueType): Json {
  // Modelers fill in "string" by default, so it proves nothing.
  if (value === null || typeof value === type || type === 'string' || type === 'any') return value;
  if (type === 'number' && typeof value === 'string' && isNumeric(value)) return Number(value);
  if (type === 'boolean' && (value === 'true' || value === 'false')) return value === 'true';
  if (Array.isArray(value)) return value.map((item) => conform(item, type));
  throw mismatch(`a ${type}`, value);
}
