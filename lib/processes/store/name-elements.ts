import { ownValue } from '@/engine/base/json';
import { maskName } from '@/engine/model/mask-name';
import { CASE_OF_INSTANCE } from '@/lib/tasks/store/call-tree';
import { loadDefinition } from './load-definition';

export interface AtElement {
  definitionId: string;
  elementId: string;
}

export interface Placed extends AtElement {
  caseId: string;
  reference: string;
  instanceId: string;
  processId: string;
  processName: string;
  businessKey: string | null;
}

/** The columns that say where a row joined to `HEADER_TABLES` belongs. */
export const PLACE_COLUMNS = `i.id AS "instanceId", i.process_id AS "processId",
  d.name AS "processName", i.business_key AS "businessKey", d.id AS "definitionId", ${CASE_OF_INSTANCE}`;

/** Swaps each row's definition id for the name of its element. */
export async function nameElements<Row extends AtElement>(
  rows: Row[],
): Promise<(Omit<Row, 'definitionId'> & { elementName: string | null })[]> {
  const named = [];
  for (const { definitionId, ...row } of rows) {
    const { nodes } = await loadDefinition(definitionId);
    const name = ownValue(nodes, row.elementId)?.name;
    named.push({ ...row, elementName: name ? maskName(name) : null });
  }
  return named;
}
