// Which process definitions Camunda's protocols show to whom.
import type { Actor } from '@/engine/base/actor';
import { can } from '@/engine/base/scope';
import { decodeFile } from '@/engine/model/files/decode-file';
import { query } from '@/lib/platform/db/query';
import { allPages } from '@/lib/platform/requests/paging';
import { findDefinition, type FoundDefinition } from '@/lib/processes/deployments/find-definition';
import { findVisibleDefinition } from '@/lib/processes/deployments/find-visible-definition';
import { listProcesses } from '@/lib/processes/deployments/list-processes';
import { readDiagram } from '@/lib/processes/deployments/read-diagram';
import { DEFINITION_FILE } from '@/lib/processes/store/definitions';
import type { CallerSql } from '@/lib/tasks/store/visibility-sql';

export async function findReadable(
  actor: Actor,
  processId: string,
  version?: number,
): Promise<FoundDefinition> {
  const found = can(actor, 'models.deploy') && (await findDefinition(processId, version));
  return found || findVisibleDefinition(actor, processId, version);
}

/** The file is for those who may deploy. Others get what is drawn, as on Baton's own screens. */
export async function readXml(actor: Actor, rowId: string): Promise<string | null> {
  if (!can(actor, 'models.deploy')) return (await readDiagram(rowId)).xml;
  const [file] = await query<{ bytes: Uint8Array }>(DEFINITION_FILE, [rowId]);
  const decoded = file && decodeFile(file.bytes);
  return decoded?.ok ? decoded.value.text : null;
}

/** Over `definitions d`. */
export async function isListedProcess(sql: CallerSql): Promise<string> {
  const { actor } = sql;
  if (can(actor, 'models.deploy')) return 'true';
  const ids: string[] = [];
  for (const all of can(actor, 'work.read') ? [false, true] : [false]) {
    for await (const page of allPages((asked) => listProcesses(actor, { ...asked, all })))
      ids.push(...page.map(({ id }) => id));
  }
  return `d.process_id = ANY (${sql.add(ids, 'text[]')})`;
}
