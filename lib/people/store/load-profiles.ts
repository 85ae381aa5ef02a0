import type { Profile } from '@/engine/base/environment';
import { query } from '@/lib/platform/db/query';

const PROFILES = 'SELECT id, manager, attributes FROM users';

/** One person's, or with no id everybody's. The id comes from a variable, and may be any text. */
export async function loadProfiles(id: string | null): Promise<Map<string, Profile>> {
  const rows = await (id === null
    ? query<Profile & { id: string }>(`${PROFILES} WHERE manager IS NOT NULL OR attributes <> '{}'`)
    : query<Profile & { id: string }>(`${PROFILES} WHERE id = $1`, [id.replaceAll('\0', '')]));
  return new Map(rows.map((row) => [row.id, row]));
}
