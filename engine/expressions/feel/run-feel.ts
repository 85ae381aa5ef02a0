import { mapKeys } from 'es-toolkit';
import { evaluate, unaryTest, type Warning } from 'feelin';
import type { Environment } from '../../environment';
import { ownValue, type Json, type JsonObject } from '../../json';
import { oncePerObject } from '../once-per-object';
import { notSet, type Outcome } from '../outcome';
import { toJson } from '../to-json';
import { aliasOf, environmentFunctions } from './functions';
import { HELPERS } from './helpers';
import { planFeel, type Plan } from './plan';
import { DIALECT } from './syntax';
import { toTemporal } from './temporal';

export interface FeelText {
  source: string;
  reads: string[];
}

const expressionPlan = oncePerObject((text: FeelText) =>
  planFeel(text.source, 'expression', text.reads),
);
const testsPlan = oncePerObject((text: FeelText) =>
  planFeel(text.source, 'unaryTests', text.reads),
);

/** A missing variable is null, as in Zeebe. Throws on failure. */
export function runFeel(text: FeelText, variables: JsonObject, environment: Environment): Outcome {
  const plan = expressionPlan(text);
  const missing = plan.needs.find((name) => !Object.hasOwn(variables, name));
  // A bare name is the commonest expression, and feelin would parse it and copy its value again.
  const { value, warnings } =
    plan.reads[0] === text.source
      ? { value: ownValue(variables, text.source), warnings: [] }
      : evaluate(plan.program, contextOf(plan, variables, environment), DIALECT);
  throwOnBadCall(warnings);

  const empty = plan.needs.find((name) => ownValue(variables, name) === null);
  const doubt =
    (missing && notSet(missing)) ??
    (empty && `The variable "${empty}" is null.`) ??
    (warnings[0] && withoutValues(warnings[0]));
  return { value: toJson(value), doubt: doubt ?? null };
}

/** Whether a value passes a decision table's input entry. Throws on failure. */
export function runUnaryTests(
  text: FeelText,
  input: Json,
  variables: JsonObject,
  environment: Environment,
): boolean {
  const plan = testsPlan(text);
  const tested =
    plan.temporalKind && !text.source.includes('?') ? toTemporal(input, plan.temporalKind) : input;
  const context = { ...contextOf(plan, variables, environment), '?': tested };
  const { value, warnings } = unaryTest(plan.program, context, DIALECT);
  throwOnBadCall(warnings);
  return value === true;
}

function contextOf(
  plan: Plan,
  variables: JsonObject,
  environment: Environment,
): Record<string, unknown> {
  return {
    // An explicit null keeps a missing `product` or `count` from meaning the function.
    ...Object.fromEntries(plan.reads.map((name) => [name, ownValue(variables, name) ?? null])),
    ...plan.functions,
    ...HELPERS,
    ...mapKeys(environmentFunctions(environment), (_, name) => aliasOf(name)),
  };
}

function throwOnBadCall(warnings: Warning[]): void {
  for (const { type } of warnings) {
    if (type === 'NO_FUNCTION_FOUND') throw new Error('It calls something that is not a function.');
    if (type === 'FUNCTION_INVOCATION_FAILURE') {
      throw new Error('It calls a function with the wrong number or names of arguments.');
    }
  }
}

/** Messages reach facts and logs, which carry no process data. */
const withoutValues = ({ details }: Warning): string =>
  `${details.template.replace(/\{\w+\}/g, '…')}.`;
