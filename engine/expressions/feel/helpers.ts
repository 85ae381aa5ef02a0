import { FeelFunction } from 'feelin';
import { normaliseIso, scale, toTemporal } from './temporal';

/** Parameter names are spelt out because a minifier renames them, and FEEL may pass them by name. */
export const define = (parameters: string[], body: (...values: never[]) => unknown): FeelFunction =>
  new FeelFunction(body as (...values: unknown[]) => unknown, parameters);

/** `list[x]`: an index if `x` is a number outside the list, else a test of each item. */
function select(list: unknown, index: unknown, filter: FeelFunction): unknown {
  if (list === null) return null;
  if (typeof index !== 'number') return filter.invoke([list]);
  const items = Array.isArray(list) ? list : [list];
  return (index === 0 ? null : items.at(index < 0 ? index : index - 1)) ?? null;
}

/** What `rewrite` calls. */
export const HELPERS = {
  _iso: define(['value', 'kind'], normaliseIso),
  _temporal: define(['value', 'kind'], toTemporal),
  _scale: define(['left', 'operator', 'right'], scale),
  _select: define(['list', 'index', 'filter'], select),
};
