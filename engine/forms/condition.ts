import type { Environment } from '../base/environment';
import type { JsonObject } from '../base/json';
import type { Meter } from '../expressions/feel/core/meter';
import { evaluateFeel, testFeel } from '../expressions/feel/feel';

/**
 * Whether a `hide` or `readonly` condition holds. form-js runs it as a unary test of nothing, so a
 * null counts as true, and so the `not(…)` of a null counts as false.
 */
export function conditionHolds(
  source: string,
  variables: JsonObject,
  environment: Environment,
  meter: Meter,
): boolean {
  const negated = /^not\s*\((.*)\)$/s.exec(source.trim())?.[1];
  const inner = negated && evaluateFeel(negated, variables, environment, meter);
  if (inner && inner.ok) return inner.value !== true && inner.value !== null;
  const result = evaluateFeel(source, variables, environment, meter);
  if (result.ok) return result.value === true || result.value === null;
  const test = testFeel(source, null, variables, environment, meter);
  return test.ok && test.value;
}
