import { query } from '@/lib/platform/db/query';
import { DEFINITION_FILE } from '@/lib/processes/store/definitions';
import { immutableCache } from '@/lib/processes/store/immutable-cache';
import { runFileJob } from './run-file-job';
import type { Diagram } from './schemas';

/** The diagram of a row in `definitions`. It checks no access, and holds only what is drawn. */
export const readDiagram = immutableCache<Diagram>('diagrams', async (id) => {
  const [row] = await query<{ bytes: Uint8Array; processId: string }>(DEFINITION_FILE, [id]);
  const xml = row
    ? await runFileJob('draw', [{ name: '', bytes: row.bytes }], row.processId)
    : null;
  return { value: { xml }, size: xml?.length ?? 0 };
});
