import type { Environment } from '../environment';
import { guarded } from '../expressions/guarded';
import { toJson } from '../expressions/to-json';
import { isJsonObject, ownValue, type Json, type JsonObject } from '../json';
import type { Result } from '../result';
import type { Bindings, Decision, Logic, Table } from './decision';
import { evaluateTable, typedValue, within } from './evaluate-table';
import { givesList } from './hit-policies';

export interface DecisionResult {
  /** As DMN defines it: an only output is not wrapped, and a multiple-hit table gives a list. */
  value: Json;
  /** The results by output name. */
  rows: JsonObject[];
}

/** Evaluates a decision after those that it requires, each once, all within one time limit. */
export function evaluateDecision(
  id: string,
  decisions: Record<string, Decision>,
  variables: JsonObject,
  environment: Environment,
): Result<DecisionResult> {
  const inner: Environment = { ...environment, timeboxed: (work) => work() };
  const results = new Map<Decision, DecisionResult | 'pending'>();

  function find(wanted: string): Decision {
    const decision = ownValue(decisions, wanted);
    if (!decision) throw new Error(`The decision "${wanted}" is not deployed.`);
    return decision;
  }

  function resultOf(decision: Decision): DecisionResult {
    const known = results.get(decision);
    if (known === 'pending') throw new Error(`The decision "${decision.name}" requires itself.`);
    if (known) return known;
    results.set(decision, 'pending');
    const required = decision.requires
      .map(find)
      .flatMap((other) => handedOn(other, resultOf(other)));
    const scope = { ...variables, ...Object.fromEntries(required) };
    const result = within(`Decision "${decision.name}"`, () => decide(decision, scope, inner));
    results.set(decision, result);
    return result;
  }

  return guarded(environment, () => {
    const { value, rows } = resultOf(find(id));
    return { value: toJson(value), rows };
  });
}

function decide(
  { logic, variable }: Decision,
  scope: JsonObject,
  environment: Environment,
): DecisionResult {
  if (logic.kind === 'table') return consult(logic, scope, environment);
  const value = valueOf(logic, scope, environment);
  const isRecord = logic.kind === 'bindings' && !logic.result && isJsonObject(value);
  return { value, rows: [isRecord ? value : { [variable]: value }] };
}

function valueOf(logic: Logic, scope: JsonObject, environment: Environment): Json {
  switch (logic.kind) {
    case 'expression':
      return typedValue(logic.expression, logic.type, scope, environment);
    case 'table':
      return consult(logic, scope, environment).value;
    case 'list':
      return logic.items.map((item) => valueOf(item, scope, environment));
    case 'bindings':
      return bind(logic, scope, environment);
  }
}

function bind(
  { entries, chained, result }: Bindings,
  scope: JsonObject,
  environment: Environment,
): Json {
  let bound: JsonObject = {};
  for (const { name, logic } of entries) {
    const seen = chained ? { ...scope, ...bound } : scope;
    bound = { ...bound, [name]: within(`"${name}"`, () => valueOf(logic, seen, environment)) };
  }
  return result ? valueOf(result, { ...scope, ...bound }, environment) : bound;
}

function consult(logic: Table, scope: JsonObject, environment: Environment): DecisionResult {
  const rows = evaluateTable(logic, scope, environment);
  const values = rows.map((row) =>
    logic.outputs.length > 1 ? row : (Object.values(row)[0] ?? null),
  );
  return { value: givesList(logic) ? values : (values[0] ?? null), rows };
}

/** The variables that a decision gives to one that requires it. */
function handedOn(decision: Decision, { value, rows }: DecisionResult): [string, Json][] {
  const { id, name, variable, logic, sharesOutputs } = decision;
  const outputs = sharesOutputs && logic.kind === 'table' ? logic.outputs : [];
  const isList = logic.kind === 'table' && givesList(logic);
  return [
    ...[id, name, variable].map((key): [string, Json] => [key, value]),
    ...outputs.map((output): [string, Json] => {
      const column = rows.map((row) => row[output.name] ?? null);
      return [output.name, isList ? column : (column[0] ?? null)];
    }),
  ];
}
