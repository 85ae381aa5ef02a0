import { evaluate as evaluateFeel } from 'feelin';
import type { Environment } from '../environment';
import type { Json, JsonObject } from '../json';
import { failure, success, type Result } from '../result';
import type { Expression } from './expression';

export function evaluate(
  expression: Expression,
  variables: JsonObject,
  environment: Environment,
): Result<Json> {
  if (expression.language === 'literal') return success(expression.value);
  if (expression.language === 'broken') return failure(expression.problem);
  try {
    const { value } = environment.timeboxed(() =>
      evaluateFeel(expression.source, variables, 'camunda'),
    );
    return success(JSON.parse(JSON.stringify(value ?? null)) as Json);
  } catch (error) {
    return failure(String(error));
  }
}

export function evaluateCondition(
  expression: Expression,
  variables: JsonObject,
  environment: Environment,
): Result<boolean> {
  const result = evaluate(expression, variables, environment);
  if (!result.ok) return result;
  return typeof result.value === 'boolean'
    ? success(result.value)
    : failure('The condition gave neither true nor false.');
}
