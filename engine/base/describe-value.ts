import type { Json } from './json';

/** Names a value's kind for a message. Messages reach facts and logs, which carry no variables. */
export function describeValue(value: Json): string {
  if (value === null) return 'null';
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'string') return value.trim() ? 'some other text' : 'empty text';
  return typeof value === 'object' ? 'an object' : `a ${typeof value}`;
}
