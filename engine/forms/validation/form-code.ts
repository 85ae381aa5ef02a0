import { attempt, pickBy } from 'es-toolkit';
import { evaluate, unaryTest } from 'feelin';
import { DateTime } from 'luxon';
import type { Environment } from '../../environment';
import type { Json, JsonObject } from '../../json';
import { isFeel } from '../component';
import { type Path, valueAt } from '../paths';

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
  matches: (pattern: string, text: string) => boolean | null;
  ranOutOfTime: () => boolean;
}

export function formCode(environment: Environment): FormCode {
  const now = DateTime.fromISO(environment.now, { zone: 'utc' });
  const clock = { now: () => now, today: () => now.startOf('day') };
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
  const feel = (how: typeof evaluate, source: string, scope: Scope): Json =>
    run(() => {
      // feelin walks all of its context on each call, which would make long lists quadratic.
      const named = pickBy(contextOf(scope), (_, name) => source.includes(firstWord(String(name))));
      const { value } = how(source.slice(1), { ...clock, ...named });
      return JSON.parse(JSON.stringify(value) ?? 'null');
    });

  return {
    value: (property, scope) =>
      isFeel(property) ? feel(evaluate, property, scope) : (property ?? null),
    holds: (condition, scope) => isFeel(condition) && feel(unaryTest, condition, scope) === true,
    matches: (pattern, text) => run(() => new RegExp(pattern).test(text)),
    ranOutOfTime: () => ranOutOfTime,
  };
}

const firstWord = (name: string): string => name.split(/[^\p{L}\d_]/u)[0] ?? '';

/** form-js adds `this` (the row), `parent` and `i` (row numbers), and each again as `_name_`. */
function contextOf({ data, rowPaths }: Scope): JsonObject {
  let around: JsonObject = { this: data, parent: null, i: [] };
  for (const [depth, path] of rowPaths.entries()) {
    around = {
      this: valueAt(data, path) ?? null,
      parent: withNames(around, around.this as JsonObject),
      i: rowPaths.slice(0, depth + 1).map((row) => Number(row.at(-1)) + 1),
    };
  }
  return withNames(around, data);
}

function withNames(names: JsonObject, data: JsonObject): JsonObject {
  const underscored = Object.entries(names).map(([name, value]) => [`_${name}_`, value]);
  return { ...names, ...data, ...Object.fromEntries(underscored) };
}
