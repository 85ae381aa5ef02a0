import type { Definition } from '@/engine/model/definition';
import { query } from '@/lib/platform/db/query';
import { immutableCache } from './immutable-cache';

/** The compiled process of a row in `definitions`. It is shared: never change it. */
export const loadDefinition = immutableCache<Definition>('definitions', async (id) => {
  const [row] = await query<{ json: string }>(
    'SELECT compiled::text AS json FROM definitions WHERE id = $1',
    [id],
  );
  if (!row) throw new Error(`There is no definition ${id}.`);
  return { value: JSON.parse(row.json), size: row.json.length };
});
