/** Whole numbers, as ordered `[from, to]` pairs with both ends included. */
export type Ranges = [from: number, to: number][];

/**
 * Where a task is in its case, from the outermost scope inwards and through calls. Each level has
 * its number there, and the earlier numbers that it does not come after.
 */
export type Place = [number: number, ...apart: Ranges][];

/** Whether the flow of a case leads from one place to the other. */
export function leadsTo(earlier: Place, later: Place): boolean {
  const level = later.findIndex(([number], at) => number !== earlier[at]?.[0]);
  const [from] = earlier[level] ?? [];
  const [to = 0, ...apart] = later[level] ?? [];
  return from !== undefined && from < to && !apart.some(([a, b]) => a <= from && from <= b);
}
