import { drawProcess } from '@/engine/model/diagram/draw-process';
import { query } from '@/lib/platform/db/query';
import { immutableCache } from '@/lib/processes/store/immutable-cache';
import type { Diagram } from './schemas';

/** The diagram of a row in `definitions`. It checks no access, and holds only what is drawn. */
export const readDiagram = immutableCache<Diagram>('diagrams', async (id) => {
  const [row] = await query<{ bytes: Uint8Array; processId: string }>(
    `SELECT f.bytes, d.process_id AS "processId"
     FROM definitions d JOIN deployed_files f ON f.id = d.file_id WHERE d.id = $1`,
    [id],
  );
  const xml = row ? await drawProcess(row.bytes, row.processId) : null;
  return { value: { xml }, size: xml?.length ?? 0 };
});
