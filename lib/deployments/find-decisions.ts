import type { Decision } from '@/engine/decisions/decision';
import { query } from '@/lib/db/query';
import { immutableCache } from './immutable-cache';

const loadDecisions = immutableCache<Record<string, Decision>>('decisions', async (id) => {
  const [row] = await query<{ json: string }>(
    'SELECT compiled::text AS json FROM deployed_decisions WHERE id = $1',
    [id],
  );
  if (!row) throw new Error(`There is no deployed decision ${id}.`);
  return { value: JSON.parse(row.json), size: row.json.length };
});

/** The latest version of a decision, with those that it requires, by id. */
export async function findDecisions(decisionId: string): Promise<Record<string, Decision> | null> {
  const [row] = await query<{ id: string }>(
    'SELECT id FROM deployed_decisions WHERE decision_id = $1 ORDER BY version DESC LIMIT 1',
    [decisionId],
  );
  return row ? loadDecisions(row.id) : null;
}
