import { compact } from 'es-toolkit';
import type { Parameters } from '@/lib/platform/db/parameters';
import { queryOnce } from '@/lib/platform/db/query';
import { rowId } from '@/lib/platform/requests/fields';
import { readCursor, toPage, type Page, type PageQuery } from '@/lib/platform/requests/paging';

interface Listing {
  /** `SELECT … FROM …` */
  select: string;
  idColumn: string;
  /** Those that are not text are filters that were not asked for. */
  conditions: (string | false | undefined)[];
  parameters: Parameters;
}

/** A page of rows, newest first. */
export async function pageById<Row extends { id: string }>(
  { select, idColumn, conditions, parameters }: Listing,
  { limit, cursor }: PageQuery,
): Promise<Page<Row>> {
  const before = readCursor(cursor, rowId);
  const onward = before && `${idColumn} < ${parameters.add(before, 'bigint')}`;
  const where = compact(['true', ...conditions, onward]).join(' AND ');
  const rows = await queryOnce<Row>(
    `${select} WHERE ${where} ORDER BY ${idColumn} DESC LIMIT ${limit + 1}`,
    parameters.values,
  );
  return toPage(rows, limit, (row) => row.id);
}
