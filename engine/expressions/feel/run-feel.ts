import type { Environment } from '../../base/environment';
import type { JsonObject } from '../../base/json';
import type { FeelText } from '../core/expression';
import { oncePerObject } from '../core/once-per-object';
import type { Outcome } from '../core/outcome';
import { compileFeel } from './compile-feel';
import { Run } from './core/meter';
import { withName, type Scope } from './core/scope';
import type { FeelForm } from './core/syntax';
import { toJson } from './core/to-json';
import type { Value } from './core/values';
import { interpret } from './interpret';
import { INPUT } from './node';

/** Checks FEEL, and gives it as it is stored. Throws if it is not understood. */
export function feelText(source: string, form: FeelForm, declared: readonly string[]): FeelText {
  const { reads, uses } = compileFeel(source, form, declared);
  const names = uses.filter((name) => !reads.includes(name));
  return { source, reads: [...reads], ...(names.length > 0 && { names }) };
}

const treeAs = (form: FeelForm) =>
  oncePerObject(
    ({ source, reads, names = [] }: FeelText) =>
      compileFeel(source, form, [...reads, ...names]).root,
  );

export const expressionTree = treeAs('expression');
const testsTree = treeAs('unaryTests');

/** Throws on failure. */
export function runFeel(text: FeelText, variables: JsonObject, environment: Environment): Outcome {
  const run = new Run(environment);
  const value = interpret(expressionTree(text), { entries: variables, outer: null }, run);
  return { value: toJson(value), doubt: run.doubt };
}

/** Whether a value passes a decision table's input entry. Throws on failure. */
export const passesTests = (text: FeelText, input: Value, scope: Scope, run: Run): boolean =>
  interpret(testsTree(text), withName(scope, INPUT, input), run) === true;
