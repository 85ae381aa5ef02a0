import { isEmpty, isNumeric, toText, type Value } from './coerce';

// XPath 1.0's conversions. A missing data object is an empty node-set, which is null here.

/** A data object that holds false counts as false, though XPath itself would only see that it exists. */
export const xpathBoolean = (value: Value): boolean =>
  !(isEmpty(value) || value === false || value === 'false' || value === 0 || Number.isNaN(value));

export function xpathNumber(value: Value): number {
  if (typeof value === 'string') return isNumeric(value) ? Number(value) : NaN;
  return typeof value === 'number' || typeof value === 'boolean' ? Number(value) : NaN;
}

/** Null if there is nothing to compare, which makes both = and != false. */
export function xpathEquals(left: Value, right: Value): boolean | null {
  const types = [typeof left, typeof right];
  if (types.includes('boolean') && !types.includes('string'))
    return xpathBoolean(left) === xpathBoolean(right);
  if (left === null || right === null) return null;
  return types.includes('number')
    ? xpathNumber(left) === xpathNumber(right)
    : toText(left) === toText(right);
}
