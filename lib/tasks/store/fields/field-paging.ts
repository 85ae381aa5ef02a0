import { z } from 'zod';
import type { Parameters } from '@/lib/platform/db/parameters';
import { rowId } from '@/lib/platform/requests/fields';
import {
  readCursor,
  toPage,
  writeCursor,
  type Page,
  type PageQuery,
} from '@/lib/platform/requests/paging';
import type { FieldOrder } from './field-query';

/** A list by a field has two parts: the rows with a value, and then those that lack one. */
interface Parts<Row> {
  /** Up to `limit + 1`, in order. `onward` gives SQL for "after the cursor", and for the order. */
  valued: (onward: Onward) => Promise<(Row & { sortKey: string })[]>;
  missing: (page: PageQuery) => Promise<Page<Row>>;
}

export type Onward = (key: string, id: string, sql: Parameters) => { after: string; order: string };

/** Rule C3: missing values come last, in either order. */
export async function pageByField<Row extends { id: string }>(
  { field, isDescending }: FieldOrder,
  { limit, cursor }: PageQuery,
  parts: Parts<Row>,
): Promise<Page<Row>> {
  const name = `${field.slot} ${isDescending}`;
  const place = z.tuple([z.string(), rowId]).or(z.string());
  const [, from] = readCursor(cursor, z.tuple([z.literal(name), place])) ?? [];
  const [sign, direction] = isDescending ? ['<', 'DESC'] : ['>', 'ASC'];
  const onward: Onward = (key, id, sql) => ({
    after: from
      ? `(${key}, ${id}) ${sign} (${sql.add(from[0], 'text')}, ${sql.add(from[1], 'int8')})`
      : 'true',
    order: `${key} ${direction}, ${id} ${direction}`,
  });

  const rows = typeof from === 'string' ? [] : await parts.valued(onward);
  const valued = toPage(rows, limit, ({ sortKey, id }) => [name, [sortKey, id]]);
  const items = valued.items.map(({ sortKey, ...row }) => row as unknown as Row);
  if (valued.nextCursor) return { ...valued, items };

  const room = limit - items.length;
  const within = typeof from === 'string' ? from : undefined;
  const missing = await parts.missing({ limit: Math.max(room, 1), cursor: within });
  const next = room === 0 && missing.items.length > 0 ? '' : missing.nextCursor;
  return {
    items: [...items, ...missing.items.slice(0, room)],
    nextCursor: next === null ? null : writeCursor([name, next]),
  };
}
