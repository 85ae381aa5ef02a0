import type { Environment } from '../environment';
import { evaluate, evaluateCondition } from '../expressions/evaluate';
import { literal, type Expression } from '../expressions/expression';
import { Run } from '../expressions/feel/meter';
import { passesTests } from '../expressions/feel/run-feel';
import type { Json, JsonObject } from '../json';
import type { Result } from '../result';
import type { Input, Table, Test, ValueType } from './decision';
import { applyHitPolicy, type Hit } from './hit-policies';
import { conform } from './value-types';

interface Column {
  input: Input;
  value: Json;
  /** The variables, with the input's value under its name. */
  scope: JsonObject;
}

/** The table's result rows. Throws on failure. */
export function evaluateTable(
  table: Table,
  variables: JsonObject,
  environment: Environment,
): JsonObject[] {
  const columns = table.inputs.map((input): Column => {
    const value = within(`Input "${input.label}"`, () =>
      typedValue(input.expression, input.type, variables, environment),
    );
    return { input, value, scope: { ...variables, [input.variable]: value } };
  });
  const rowOf = (results: (Expression | null)[]): JsonObject =>
    Object.fromEntries(
      table.outputs.map(({ name, type }, index) => [
        name,
        typedValue(results[index] ?? literal(null), type, variables, environment),
      ]),
    );

  const hits: Hit[] = [];
  for (const [index, { tests, results }] of table.rules.entries()) {
    within(`Rule ${index + 1}`, () => {
      const matches = tests.every((test, column) =>
        passes(test, columns[column] as Column, environment),
      );
      if (matches) hits.push({ rule: index + 1, row: rowOf(results) });
    });
    if (table.hitPolicy === 'FIRST' && hits.length > 0) break;
  }

  const fallbacks = table.outputs.map(({ fallback }) => fallback);
  if (hits.length === 0 && fallbacks.some(Boolean))
    return [within('The default', () => rowOf(fallbacks))];
  return applyHitPolicy(table, hits);
}

export const typedValue = (
  expression: Expression,
  type: ValueType,
  variables: JsonObject,
  environment: Environment,
): Json => conform(orThrow(evaluate(expression, variables, environment)), type);

/** Says where a failure happened. */
export function within<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw new Error(`${place}: ${(cause as Error).message}`, { cause });
  }
}

function passes(test: Test, { input, value, scope }: Column, environment: Environment): boolean {
  switch (test.kind) {
    case 'any':
      return true;
    case 'oneOf': {
      const readsAsText = input.type === 'string' && typeof value !== 'object';
      return test.values.includes(value) || (readsAsText && test.values.includes(String(value)));
    }
    case 'unaryTests':
      return passesTests(test, value, { entries: scope, outer: null }, new Run(environment));
    case 'condition':
      return orThrow(evaluateCondition(test.expression, scope, environment));
  }
}

function orThrow<T>(result: Result<T>): T {
  if (!result.ok) throw new Error(result.error);
  return result.value;
}
