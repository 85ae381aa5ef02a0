import type { Definition } from '@/engine/model/definition';
import { namedPeople } from '@/engine/model/named-people';
import { query } from '@/lib/platform/db/query';
import { MATCH_NAMES } from '@/lib/processes/store/processes';
import type { UnmatchedName } from './schemas';

type Match = { id: string } & Record<'isUser' | 'isGroup' | 'groupExists', boolean>;

/** The names in some models that stand for no active person (rule V7). */
export async function findUnmatched(definitions: Definition[]): Promise<UnmatchedName[]> {
  const all = namedPeople(definitions);
  const rows = await query<Match>(MATCH_NAMES, [all.map(({ id }) => id)]);
  const matches = new Map(rows.map((row) => [row.id, row]));
  return all.flatMap((one) => {
    const { isUser, isGroup, groupExists = false } = matches.get(one.id) ?? {};
    const isMatched = (isUser && one.kind !== 'group') || (isGroup && one.kind !== 'user');
    return isMatched ? [] : { ...one, groupExists };
  });
}
