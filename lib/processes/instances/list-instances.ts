import { containsText } from '@/lib/platform/db/contains-text';
import { Parameters } from '@/lib/platform/db/parameters';
import { rowId } from '@/lib/platform/requests/fields';
import type { Page } from '@/lib/platform/requests/paging';
import type { InstancesQuery, ListedInstance } from './schemas';
import { HEADER_COLUMNS, HEADER_TABLES } from '@/lib/processes/store/instances';
import { pageById } from '@/lib/processes/store/page-by-id';

const INCIDENTS = 'FROM incidents WHERE instance_id = i.id';

const OPEN_TASKS = `SELECT coalesce(json_agg(open_task), '[]') FROM (
  SELECT t.name, (SELECT name FROM users WHERE id = t.holder) AS "holderName" FROM tasks t
  WHERE t.instance_id = i.id AND t.status = 'open' AND i.status = 'active' LIMIT 3) open_task`;

function matching(text: string, parameters: Parameters): string {
  const id = parameters.add(rowId.safeParse(text.replace(/^#/, '')).data ?? null, 'bigint');
  return `(i.id = ${id} OR ${containsText(parameters, "concat_ws(' ', i.business_key, d.name)", text)})`;
}

export function listInstances(filters: InstancesQuery): Promise<Page<ListedInstance>> {
  const { status, processId, businessKey, parentId, q, hasIncident } = filters;
  const parameters = new Parameters();
  const conditions = [
    status && `i.status = ${parameters.add(status, 'text')}`,
    processId && `i.process_id = ${parameters.add(processId, 'text')}`,
    businessKey && `i.business_key = ${parameters.add(businessKey, 'text')}`,
    parentId && `i.parent_id = ${parameters.add(parentId, 'bigint')}`,
    q && matching(q, parameters),
    hasIncident !== undefined && `${hasIncident ? '' : 'NOT '}EXISTS (SELECT ${INCIDENTS})`,
  ];
  const select = `SELECT ${HEADER_COLUMNS}, (SELECT count(*)::int ${INCIDENTS}) AS "incidentCount",
    (${OPEN_TASKS}) AS "openTasks"
    FROM ${HEADER_TABLES}`;
  return pageById({ select, idColumn: 'i.id', conditions, parameters }, filters);
}
