import type { Context, Value } from './values';

/** The names that an expression sees, innermost first. */
export type Scope = { readonly outer: Scope | null } & (
  | { readonly entries: Context }
  // A loop makes one for each item, and an object with a computed key is slow to make.
  | { readonly entries?: undefined; readonly name: string; readonly value: Value }
);

export function lookUp(innermost: Scope, name: string): Value | undefined {
  for (let scope: Scope | null = innermost; scope; scope = scope.outer) {
    if (!scope.entries) {
      if (scope.name === name) return scope.value ?? null;
    } else if (Object.hasOwn(scope.entries, name)) return scope.entries[name] ?? null;
  }
  return undefined;
}

export const withName = (outer: Scope, name: string, value: Value): Scope => ({
  name,
  value,
  outer,
});
