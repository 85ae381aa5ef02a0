import { z } from 'zod';
import { hasAccess, type Actor } from '@/engine/base/actor';
import { isEligible } from '@/engine/tasks/eligibility';
import { mayReassign } from '@/engine/tasks/permissions';
import { admittedPrincipals } from '@/engine/tasks/principals';
import { clock } from '@/lib/platform/basics/clock';
import { containsText } from '@/lib/platform/db/contains-text';
import { Parameters } from '@/lib/platform/db/parameters';
import { queryOnce } from '@/lib/platform/db/query';
import { readCursor, toPage, type Page } from '@/lib/platform/requests/paging';
import { Problem } from '@/lib/platform/requests/problem';
import { personMatchesSql } from './person-matches';
import type { NomineesQuery } from '@/lib/tasks/store/request-schemas';
import type { Nominee } from '@/lib/tasks/store/schemas';
import { findTask } from '@/lib/tasks/store/find-task';

type Row = Pick<Actor, 'access' | 'groups'> &
  Omit<Nominee, 'eligible'> & { needsOverride: boolean };

const nomineesSql = (matches: string): string => `
  SELECT u.*,
    (SELECT count(*)::int4 FROM tasks t WHERE t.holder = u.id AND t.status = 'open') AS "openTasks",
    (SELECT max(ends_at) FROM absences a WHERE a.user_id = u.id AND a.starts_at <= $3 AND a.ends_at > $3)
      AS "absentUntil"
  FROM (
    SELECT * FROM (
      SELECT u.id, u.name, u.access, u.groups, NOT ${personMatchesSql('$1::text[]')} AS "needsOverride"
      FROM users u
      WHERE u.active AND u.kind = 'person' AND u.id <> ALL ($2::text[]) AND ${matches}
    ) u
    WHERE ($4 OR NOT "needsOverride") AND ($5::jsonb IS NULL OR
      ("needsOverride", name, id) > (($5->>0)::bool, $5->>1, $5->>2))
    ORDER BY "needsOverride", name, id LIMIT $6
  ) u ORDER BY "needsOverride", name, id`;

const sortKey = z.tuple([z.boolean(), z.string(), z.string()]);

/** Whom a task could be given to, the eligible first, with their load and absence. */
export async function listNominees(
  actor: Actor,
  id: string,
  { q = '', all = false, limit, cursor }: NomineesQuery,
): Promise<Page<Nominee>> {
  const after = readCursor(cursor, sortKey);
  const task = await findTask(id);
  if (!mayReassign(task, actor) || (all && !hasAccess(actor, 'manager'))) {
    throw new Problem('forbidden', 'Only those who can reassign a task see whom it could go to.');
  }
  const sql = new Parameters();
  sql.values.push(
    admittedPrincipals(task.eligibility),
    task.eligibility.excludedUsers ?? [],
    clock.now(),
    all,
    after && JSON.stringify(after),
    limit + 1,
  );
  const matches = containsText(sql, "u.name || ' ' || u.id", q);
  const rows = await queryOnce<Row>(nomineesSql(matches), sql.values);
  const page = toPage(rows, limit, (row) => [row.needsOverride, row.name, row.id]);
  const items = page.items.map((row) => {
    const { access, groups, needsOverride, ...nominee } = row;
    return { ...nominee, eligible: isEligible(task, row) };
  });
  return { ...page, items };
}
