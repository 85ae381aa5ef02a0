import { z } from 'zod';
import { hasAccess, type Actor } from '@/engine/base/actor';
import { query } from '@/lib/platform/db/query';
import { readCursor, toPage, type Page } from '@/lib/platform/requests/paging';
import { Problem } from '@/lib/platform/requests/problem';
import { starterValues, SORTED_CHARACTERS, LIST_PROCESSES } from '@/lib/processes/store/processes';
import type { ProcessListQuery, ProcessSummary } from './schemas';

/** The latest version of each process, by name. */
export async function listProcesses(
  actor: Actor,
  { all, q = '', limit, cursor }: ProcessListQuery,
): Promise<Page<ProcessSummary>> {
  if (all && !hasAccess(actor, 'manager')) {
    throw new Problem('forbidden', 'Listing all processes needs manager access. Leave out "all".');
  }
  const [name, id] = readCursor(cursor, z.tuple([z.string(), z.string()])) ?? ['', ''];
  const rows = await query<ProcessSummary>(LIST_PROCESSES, [
    ...starterValues(actor),
    all,
    q,
    name,
    id,
    limit + 1,
  ]);
  return toPage(rows, limit, (row) => [[...row.name].slice(0, SORTED_CHARACTERS).join(''), row.id]);
}
