import { truncate } from 'es-toolkit/compat';
import { describeValue } from '../base/describe-value';
import type { Environment } from '../base/environment';
import type { Json, JsonObject } from '../base/json';
import { failure, success, type Result } from '../base/result';
import type { Expression } from './core/expression';
import type { Outcome } from './core/outcome';
import { runFeel } from './feel/run-feel';
import { guarded } from './guarded';
import { runSimple } from './simple/run-simple';

/** Dates and durations come out as ISO 8601 strings. */
export function evaluate(
  expression: Expression,
  variables: JsonObject,
  environment: Environment,
): Result<Json> {
  const outcome = run(expression, variables, environment);
  return outcome.ok ? success(outcome.value.value) : outcome;
}

/** Anything but true or false is a failure: reading it as false could take the wrong flow. */
export function evaluateCondition(
  expression: Expression,
  variables: JsonObject,
  environment: Environment,
): Result<boolean> {
  const outcome = run(expression, variables, environment, true);
  if (!outcome.ok) return outcome;
  const { value, doubt } = outcome.value;
  if (typeof value === 'boolean') return success(value);
  const gave = typeof value === 'string' ? 'text' : describeValue(value);
  return failure(
    `${quote(expression)} gave ${gave} instead of true or false. ${doubt ?? ''}`.trim(),
  );
}

function run(
  expression: Expression,
  variables: JsonObject,
  environment: Environment,
  isCondition = false,
): Result<Outcome> {
  if (expression.language === 'literal') return success({ value: expression.value, doubt: null });
  if (expression.language === 'broken') {
    return failure(`${quote(expression)} is not understood. ${expression.problem}`);
  }
  const { language } = expression;
  const { now, timeZone, profileOf } = environment;
  const outcome = guarded(() =>
    language === 'feel'
      ? runFeel(expression, variables, environment)
      : runSimple(
          expression,
          { dialect: language, variables, now, timeZone, profileOf },
          isCondition,
        ),
  );
  return outcome.ok ? outcome : failure(`${quote(expression)} failed. ${outcome.error}`);
}

export function quote(expression: Expression): string {
  if (expression.language === 'literal') return 'The expression';
  return `The expression \`${truncate(expression.source, { length: 120 })}\``;
}
