import { ACTOR_COLUMNS } from '@/lib/people/store/actor';
import { absentSql } from '@/lib/people/store/load-workforce';
import { personMatchesSql } from './visibility-sql';

export const nomineesSql = (matches: string): string => `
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

export const PEOPLE_BY_LOAD = `
  SELECT ${ACTOR_COLUMNS}, u.id IN (${absentSql('$2')}) AS away
  FROM users u WHERE u.id = ANY ($1) AND u.active AND u.kind = 'person'
  ORDER BY (SELECT count(*) FROM tasks t WHERE t.holder = u.id AND t.status = 'open'), u.id`;
