import type { Effects } from '@/engine/runtime/core/effects';
import type { Loaded } from '@/engine/runtime/core/state';
import { query } from '@/lib/platform/db/query';
import { deleteByKey, startsWith } from './keys';

type Part = { key: string; value: unknown };

const SELECT = 'SELECT key, value FROM instance_parts WHERE instance_id = $1';

export async function loadParts(id: string, keys: string[], loaded: Loaded): Promise<void> {
  if (keys.length === 0) return;
  const rows = await query<Part>(`${SELECT} AND key = ANY ($2)`, [id, keys]);
  for (const key of keys) loaded.parts.set(key, undefined);
  for (const { key, value } of rows) loaded.parts.set(key, value);
}

export async function loadPrefix(id: string, prefix: string, loaded: Loaded): Promise<void> {
  const rows = await query<Part>(`${SELECT} AND ${startsWith('key', '$2::text')}`, [id, prefix]);
  for (const { key, value } of rows) loaded.parts.set(key, value);
  loaded.prefixes.add(prefix);
}

export async function saveParts(id: string, parts: Effects['parts']): Promise<void> {
  await deleteByKey('instance_parts', id, parts.removed, parts.removedPrefixes);
  if (parts.written.length === 0) return;
  await query(
    `INSERT INTO instance_parts (instance_id, key, value)
     SELECT $1, key, value::json FROM unnest($2::text[], $3::text[]) AS part (key, value)
     ON CONFLICT (instance_id, key) DO UPDATE SET value = excluded.value`,
    [id, parts.written.map(([key]) => key), parts.written.map(([, json]) => json)],
  );
}
