import type { Definition } from '@/engine/model/definition';
import { namedPeople } from '@/engine/model/named-people';
import { query } from '@/lib/platform/db/query';
import type { UnmatchedName } from './schemas';

type Match = { id: string } & Record<'isUser' | 'isGroup' | 'groupExists', boolean>;

const MATCHES = `
  SELECT n.id,
    EXISTS (SELECT FROM users u WHERE u.id = n.id AND u.active AND u.kind = 'person') AS "isUser",
    EXISTS (
      SELECT FROM users u WHERE u.groups @> ARRAY[n.id] AND u.active AND u.kind = 'person'
    ) AS "isGroup",
    EXISTS (SELECT FROM groups g WHERE g.id = n.id) AS "groupExists"
  FROM unnest($1::text[]) AS n (id)`;

/** The names in some models that stand for no active person (rule V7). */
export async function findUnmatched(definitions: Definition[]): Promise<UnmatchedName[]> {
  const all = namedPeople(definitions);
  const rows = await query<Match>(MATCHES, [all.map(({ id }) => id)]);
  const matches = new Map(rows.map((row) => [row.id, row]));
  return all.flatMap((one) => {
    const { isUser, isGroup, groupExists = false } = matches.get(one.id) ?? {};
    const isMatched = (isUser && one.kind !== 'group') || (isGroup && one.kind !== 'user');
    return isMatched ? [] : { ...one, groupExists };
  });
}
