import { isEqual, sortBy, sum } from 'es-toolkit';
import { order } from '../expressions/simple/coerce';
import type { Json, JsonObject } from '../json';
import type { Table } from './decision';

/** A rule that matched. `rule` counts from 1, as modelers show it. */
export interface Hit {
  rule: number;
  row: JsonObject;
}

export const givesList = ({ hitPolicy, aggregation }: Table): boolean =>
  !aggregation && ['COLLECT', 'RULE ORDER', 'OUTPUT ORDER'].includes(hitPolicy);

/** The rows that the table's hit policy keeps. Throws if the hits break it. */
export function applyHitPolicy(table: Table, hits: Hit[]): JsonObject[] {
  const { hitPolicy, aggregation, outputs } = table;
  const rows = hits.map(({ row }) => row);
  const numbers = hits
    .map(({ rule }) => rule)
    .slice(0, 10)
    .join(', ');
  if (hitPolicy === 'UNIQUE' && rows.length > 1) {
    throw new Error(`Rules ${numbers} match, but the hit policy UNIQUE allows only one.`);
  }
  if (hitPolicy === 'ANY' && rows.some((row) => !isEqual(row, rows[0]))) {
    throw new Error(
      `Rules ${numbers} match with different results, which the hit policy ANY forbids.`,
    );
  }
  if (aggregation) {
    const columnOf = (name: string): Json[] => rows.map((row) => row[name] ?? null);
    return [
      Object.fromEntries(outputs.map(({ name }) => [name, aggregate(aggregation, columnOf(name))])),
    ];
  }
  const ordered =
    hitPolicy === 'PRIORITY' || hitPolicy === 'OUTPUT ORDER' ? byPriority(table, rows) : rows;
  return givesList(table) ? ordered : ordered.slice(0, 1);
}

function byPriority({ outputs }: Table, rows: JsonObject[]): JsonObject[] {
  return sortBy(
    rows,
    outputs.map(({ name, priorities }) => (row: JsonObject) => {
      const rank = priorities.indexOf(row[name] ?? null);
      return rank < 0 ? priorities.length : rank;
    }),
  );
}

function aggregate(aggregation: NonNullable<Table['aggregation']>, column: Json[]): Json {
  const values = column.filter((value) => value !== null);
  if (aggregation === 'COUNT') return values.length;
  if (values.length === 0) return null;
  if (aggregation !== 'SUM')
    return values.toSorted(order).at(aggregation === 'MIN' ? 0 : -1) ?? null;
  if (!values.every((value) => typeof value === 'number'))
    throw new Error('SUM needs outputs that are numbers.');
  return sum(values);
}
