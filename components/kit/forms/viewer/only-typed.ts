import { isEqual } from 'es-toolkit';
import type { Json, JsonObject } from '@/engine/base/json';
import { boundFields, isList, ROW_ORIGIN, type Component } from '@/engine/forms/component';
import { setAt, valueAt } from '@/engine/forms/paths';

const rowsOf = (list: Json | undefined): Json[] => (Array.isArray(list) ? list : []);

/**
 * The draft: those outputs that differ from what the stored data `shows`, or were typed `earlier`.
 * The other fields go on following their variables, or completing would undo a correction of them.
 */
export function onlyTyped(
  components: Component[],
  outputs: Json,
  shows: Json | undefined,
  earlier: Json | undefined,
): JsonObject {
  const draft: JsonObject = {};
  for (const { component, path } of boundFields(components)) {
    const [value, shown, typed] = [outputs, shows, earlier].map((all) => valueAt(all, path));
    if (value === undefined) continue;
    if (isList(component)) {
      const stored = rowsOf(shown);
      const typedRows = new Map(rowsOf(typed).map((row) => [valueAt(row, [ROW_ORIGIN]), row]));
      const rows = rowsOf(value).map((row) => {
        const origin = valueAt(row, [ROW_ORIGIN]);
        if (typeof origin !== 'number') return row;
        const own = onlyTyped(
          component.components ?? [],
          row,
          stored[origin],
          typedRows.get(origin),
        );
        return { ...own, [ROW_ORIGIN]: origin };
      });
      const untouched = stored.map((_, at) => ({ [ROW_ORIGIN]: at }));
      if (!isEqual(rows, untouched)) setAt(draft, path, rows);
    } else if (typed !== undefined || !isEqual(value, shown)) setAt(draft, path, value);
  }
  return draft;
}
