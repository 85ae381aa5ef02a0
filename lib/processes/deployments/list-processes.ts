import { z } from 'zod';
import { hasAccess, type Actor } from '@/engine/base/actor';
import { query } from '@/lib/platform/db/query';
import { readCursor, toPage, type Page } from '@/lib/platform/requests/paging';
import { Problem } from '@/lib/platform/requests/problem';
import {
  MAY_START,
  PROCESS_COLUMNS,
  PROCESS_SOURCE,
  starterValues,
} from '@/lib/processes/store/processes';
import type { ProcessListQuery, ProcessSummary } from './schemas';

/** Names have no length limit, and a cursor has. */
const SORTED_CHARACTERS = 100;
const SORT_NAME = `lower(left(d.name, ${SORTED_CHARACTERS}))`;

/** The latest version of each process, by name. */
export async function listProcesses(
  actor: Actor,
  { all, q = '', limit, cursor }: ProcessListQuery,
): Promise<Page<ProcessSummary>> {
  if (all && !hasAccess(actor, 'manager')) {
    throw new Problem('forbidden', 'Listing all processes needs manager access. Leave out "all".');
  }
  const [name, id] = readCursor(cursor, z.tuple([z.string(), z.string()])) ?? ['', ''];
  const rows = await query<ProcessSummary>(
    `SELECT ${PROCESS_COLUMNS} FROM ${PROCESS_SOURCE}
     WHERE NOT EXISTS (
         SELECT FROM definitions later WHERE later.process_id = d.process_id AND later.version = d.version + 1
       )
       AND ($4 OR (d.startable AND ${MAY_START}))
       AND strpos(lower(d.name || ' ' || d.process_id), lower($5)) > 0
       AND (${SORT_NAME}, d.process_id) > (lower($6), $7)
     ORDER BY ${SORT_NAME}, d.process_id LIMIT $8`,
    [...starterValues(actor), all, q, name, id, limit + 1],
  );
  return toPage(rows, limit, (row) => [[...row.name].slice(0, SORTED_CHARACTERS).join(''), row.id]);
}
