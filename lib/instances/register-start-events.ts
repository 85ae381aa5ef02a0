import type { Definition } from '@/engine/model/definition';
import { startTriggersOf } from '@/engine/runtime/start-triggers';
import { query } from '@/lib/db/query';
import { currentEnvironment } from '@/lib/environment';

/** Makes a new version's message, signal and timer starts replace those of the one before. */
export async function registerStartEvents(
  definitionId: string,
  definition: Definition,
): Promise<void> {
  const triggers = startTriggersOf(definition, currentEnvironment());
  await query('DELETE FROM start_triggers WHERE process_id = $1', [definition.processId]);
  if (triggers.length === 0) return;
  await query(
    `INSERT INTO start_triggers (process_id, definition_id, element_id, kind, name, schedule, run_at)
     SELECT $1, $2, "elementId", kind, name, schedule, (schedule ->> 'dueAt')::timestamptz
     FROM json_to_recordset($3) AS start ("elementId" text, kind text, name text, schedule json)`,
    [definition.processId, definitionId, JSON.stringify(triggers)],
  );
}
