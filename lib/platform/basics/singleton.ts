/** Next loads a module once per bundle, so what must exist once in a process lives on globalThis. */
export function singleton<Value>(name: string, create: () => Value): Value {
  const values = globalThis as Record<symbol, unknown>;
  const key = Symbol.for(`baton.${name}`);
  if (!(key in values)) values[key] = create();
  return values[key] as Value;
}
