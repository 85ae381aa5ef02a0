import { attempt, pickBy } from 'es-toolkit';
import { evaluate, unaryTest } from 'feelin';
import { DateTime } from 'luxon';
import type { Environment } from '../../environment';
import type { Json, JsonObject } from '../../json';
import { isFeel } from '../component';
import { type Path, valueAt } from '../paths';
import type { Pattern } from '../pattern';

/** All the FEEL of one submission, counted in characters of its data: 10,000 small calls. */
const BUDGET = 20_000_000;
const COST_OF_A_CALL = 2_000;

/** All the patterns of one submission, in the steps that they could take at worst. */
const PATTERN_STEPS = 40_000_000;

const NOT_A_WORD = /[^\p{L}\d_]+/u;

/** The data that a field's expressions see, and the list rows around the field. */
export interface Scope {
  data: JsonObject;
  rowPaths: Path[];
}

/** Runs a form's expressions and patterns as form-js does: one that fails gives null. */
export interface FormCode {
  /** A property's value: itself, or the result of its FEEL. */
  value: (property: Json | undefined, scope: Scope) => Json;
  holds: (condition: Json | undefined, scope: Scope) => boolean;
  matches: (pattern: Pattern, text: string) => boolean | null;
  ranOutOfTime: () => boolean;
}

export function formCode(environment: Environment): FormCode {
  const now = DateTime.fromISO(environment.now, { zone: 'utc' });
  const clock = { now: () => now, today: () => now.startOf('day') };
  const answers = new Map<string, Json>();
  let budget = BUDGET;
  let patternSteps = PATTERN_STEPS;
  let ranOutOfTime = false;

  // After one overrun the answer is a refusal, so nothing more is run for each row of a list.
  const run = <T>(work: () => T): T | null => {
    try {
      return ranOutOfTime ? null : environment.timeboxed(() => attempt(work)[1]);
    } catch {
      ranOutOfTime = true;
      return null;
    }
  };
  const feel = (how: typeof evaluate, source: string, scope: Scope): Json => {
    const context = contextOf(scope, source);
    const question = JSON.stringify([how === evaluate, source, context]);
    if (answers.has(question)) return answers.get(question) ?? null;
    budget -= COST_OF_A_CALL + question.length;
    ranOutOfTime ||= budget < 0;
    const answer = run(() => {
      const { value } = how(source.slice(1), { ...clock, ...context });
      return JSON.parse(JSON.stringify(value) ?? 'null');
    });
    if (!ranOutOfTime) answers.set(question, answer);
    return answer;
  };

  return {
    value: (property, scope) =>
      isFeel(property) ? feel(evaluate, property, scope) : (property ?? null),
    holds: (condition, scope) => isFeel(condition) && feel(unaryTest, condition, scope) === true,
    matches: (pattern, text) => {
      const steps = pattern.size * text.length;
      if (steps > patternSteps) return null;
      patternSteps -= steps;
      return pattern.test(text);
    },
    ranOutOfTime: () => ranOutOfTime,
  };
}

/**
 * form-js adds `this` (the row), `parent` and `i` (row numbers), and each again as `_name_`. Only
 * what the source names is passed: feelin walks all of its context, so long lists were quadratic.
 */
function contextOf({ data, rowPaths }: Scope, source: string): JsonObject {
  const words = new Set(['', ...source.split(NOT_A_WORD)]);
  const withNames = (names: JsonObject, values: JsonObject): JsonObject => {
    const underscored = Object.entries(names).map(([name, value]) => [`_${name}_`, value]);
    const all: JsonObject = { ...names, ...values, ...Object.fromEntries(underscored) };
    return pickBy(all, (_, name) =>
      words.has(String(name).split(NOT_A_WORD)[0] ?? ''),
    ) as JsonObject;
  };

  let around: JsonObject = { this: data, parent: null, i: [] };
  for (const [depth, path] of rowPaths.entries()) {
    const { this: row, ...others } = around;
    around = {
      this: valueAt(data, path) ?? null,
      parent: withNames(/parent_?\._?this/.test(source) ? around : others, row as JsonObject),
      i: rowPaths.slice(0, depth + 1).map((rowPath) => Number(rowPath.at(-1)) + 1),
    };
  }
  return withNames(around, data);
}
