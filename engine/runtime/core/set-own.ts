/** Writes a key that a user chose. Plain assignment to `__proto__` would set the prototype. */
export function setOwn<T>(record: Record<string, T>, key: string, value: T): void {
  const property = { value, enumerable: true, writable: true, configurable: true };
  Object.defineProperty(record, key, property);
}
