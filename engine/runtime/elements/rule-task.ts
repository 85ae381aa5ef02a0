import { uniq } from 'es-toolkit';
import type { Decision } from '../../decisions/decision';
import { evaluateDecision, type DecisionResult } from '../../decisions/evaluate-decision';
import { ownValue, type Json, type JsonObject } from '../../json';
import type { Activity } from '../../model/definition';
import { Fault } from '../fault';
import type { Next } from '../lifecycle';
import { Lacking, type Run } from '../run';
import type { Activation } from '../state';
import { nameAt, quoted } from '../values';
import { readVariables } from '../variables';
import { openJob } from './job';

type RuleTask = Extract<Activity, { kind: 'ruleTask' }>;
type Decisions = Record<string, Decision>;

export function decide(run: Run, activation: Activation, task: RuleTask): Next {
  const id = nameAt(run, activation, task.decisionId, 'decision id');
  const decisions = decisionsFor(run, id);
  if (!decisions) return openJob(run, activation, task.job);

  const resultOf = (wanted: string): DecisionResult => {
    const variables = readVariables(run, activation, ownValue(decisions, wanted)?.reads ?? []);
    const result = evaluateDecision(wanted, decisions, variables, run.environment);
    if (result.ok) return result.value;
    throw new Fault(`The decision ${quoted(task.decisionId)} failed.`, result.error);
  };
  const { value, rows } = resultOf(id);
  const further = task.further?.map((other) => [other.variable, resultOf(other.id).value]) ?? [];
  activation.results = {
    ...(task.resultShape === 'spread'
      ? spread(rows)
      : { [task.resultVariable ?? id]: shaped(task.resultShape, value, rows) }),
    ...Object.fromEntries(further),
  };
  return 'finish';
}

/** The decisions of its own deployment come first, so an instance stays on their version. */
function decisionsFor(run: Run, id: string): Decisions | null {
  if (Object.hasOwn(run.definition.decisions, id)) return run.definition.decisions;
  const found = run.loaded.decisions.get(id);
  if (found === undefined) throw new Lacking({ decision: id });
  return found;
}

/** A variable for each output: its value, or a list of them where several rules matched. */
function spread(rows: JsonObject[]): JsonObject {
  if (rows.length <= 1) return rows[0] ?? {};
  const names = uniq(rows.flatMap((row) => Object.keys(row)));
  return Object.fromEntries(
    names.map((name) => [name, rows.map((row) => ownValue(row, name) ?? null)]),
  );
}

function shaped(shape: RuleTask['resultShape'], value: Json, rows: JsonObject[]): Json {
  const entryOf = (row: JsonObject): Json => only(Object.values(row), 'output');
  switch (shape) {
    case 'resultList':
      return rows;
    case 'collectEntries':
      return rows.map(entryOf);
    case 'singleResult':
      return only(rows, 'result');
    case 'singleEntry':
      return only(rows.map(entryOf), 'result');
    default:
      return value;
  }
}

function only(values: Json[], what: string): Json {
  if (values.length <= 1) return values[0] ?? null;
  throw new Fault(`The task takes one ${what} of the decision, which gave ${values.length}.`);
}
