import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Json } from '@/engine/base/json';
import { singleton } from '@/lib/platform/basics/singleton';
import { query } from '@/lib/platform/db/query';
import { immutableCache } from './immutable-cache';

const GONE = new Error('The shared value has been deleted.');

const load = immutableCache<{ value: Json }>('sharedValues', async (id) => {
  const [row] = await query<{ json: string }>(
    'SELECT value::text AS json FROM shared_values WHERE id = $1',
    [id],
  );
  if (!row) throw GONE;
  return { value: { value: JSON.parse(row.json) }, size: row.json.length };
});

/** It is shared: never change it. Undefined if its last user has just let go of it. */
export async function loadShared(id: string): Promise<Json | undefined> {
  try {
    return (await load(id)).value;
  } catch (error) {
    if (error !== GONE) throw error;
  }
}

/** Each of a thousand calls gets the same text, which is hashed once. */
const hashes = singleton(
  'valueHashes',
  () =>
    new LRUCache<string, string>({
      max: 100,
      maxSize: 20_000_000,
      sizeCalculation: (_, json) => json.length,
    }),
);

export const INSERT_SHARED = `INSERT INTO shared_values (id, value)
  SELECT id, value::json FROM unnest($1::text[], $2::text[]) AS given (id, value) ON CONFLICT DO NOTHING`;

/**
 * Gives the ids of some texts in a case, and the texts by id that may not be stored yet. Only the
 * case's lock keeps a value from going with its last part, so cases share nothing.
 */
export async function identifyValues(
  rootId: string,
  texts: string[],
): Promise<{ ids: string[]; unstored: Map<string, string> }> {
  const unstored = new Map<string, string>();
  const familiar = new Set<string>();
  const ids = texts.map((json) => {
    const known = hashes.get(json);
    const hash = known ?? createHash('sha256').update(json).digest('base64url');
    const id = `${rootId}:${hash}`;
    if (known) familiar.add(id);
    else hashes.set(json, hash);
    unstored.set(id, json);
    return id;
  });
  if (familiar.size > 0) {
    const stored = await query<{ id: string }>('SELECT id FROM shared_values WHERE id = ANY ($1)', [
      [...familiar],
    ]);
    for (const { id } of stored) unstored.delete(id);
  }
  return { ids, unstored };
}
