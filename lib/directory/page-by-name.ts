import { z } from 'zod';
import { queryOnce } from '@/lib/db/query';
import { readCursor, toPage, type Page } from '@/lib/http/paging';
import type { Named, SearchQuery } from './schemas';

interface Listing {
  columns: string;
  from: string;
  /** The text that `q` is looked for in. */
  searched: string;
  /** Its parameters start at $5. */
  where?: string;
  values?: unknown[];
}

/** A page of people or groups in the order of their names. */
export async function pageByName<Row extends Named>(
  { columns, from, searched, where = 'true', values = [] }: Listing,
  { q = '', limit, cursor }: SearchQuery,
): Promise<Page<Row>> {
  const [name, id] = readCursor(cursor, z.tuple([z.string(), z.string()])) ?? ['', ''];
  const rows = await queryOnce<Row>(
    `SELECT ${columns} FROM ${from}
     WHERE strpos(lower(normalize(${searched})), lower(normalize($1))) > 0
       AND (lower(name), id) > (lower($2), $3) AND ${where}
     ORDER BY lower(name), id LIMIT $4`,
    [q, name, id, limit + 1, ...values],
  );
  return toPage(rows, limit, (row) => [row.name, row.id]);
}
