import type { Context, Value } from './values';

/** The names that an expression sees, innermost first. */
export interface Scope {
  readonly entries: Context;
  readonly outer: Scope | null;
}

export function lookUp(innermost: Scope, name: string): Value | undefined {
  for (let scope: Scope | null = innermost; scope; scope = scope.outer) {
    if (Object.hasOwn(scope.entries, name)) return scope.entries[name] ?? null;
  }
  return undefined;
}

export const withName = (outer: Scope, name: string, value: Value): Scope => ({
  entries: { [name]: value },
  outer,
});
