import { containsText } from '@/lib/platform/db/contains-text';
import { Parameters } from '@/lib/platform/db/parameters';
import { rowId } from '@/lib/platform/requests/fields';
import type { Page } from '@/lib/platform/requests/paging';
import type { Actor } from '@/engine/base/actor';
import { instanceWithin } from '@/lib/people/store/reach-sql';
import { scopeOf } from '@/engine/base/scope';
import type { InstancesQuery, ListedInstance } from './schemas';
import { SELECT_LISTED, HAS_INCIDENT } from '@/lib/processes/store/instances';
import { pageById } from '@/lib/processes/store/page-by-id';

export function matching(text: string, parameters: Parameters): string {
  const id = parameters.add(rowId.safeParse(text.replace(/^#/, '')).data ?? null, 'bigint');
  return `(i.id = ${id} OR ${containsText(parameters, "concat_ws(' ', i.business_key, d.name, i.outcome)", text)})`;
}

export function listInstances(
  actor: Actor,
  filters: InstancesQuery,
): Promise<Page<ListedInstance>> {
  const { status, processId, businessKey, parentId, q, hasIncident } = filters;
  const parameters = new Parameters();
  const conditions = [
    instanceWithin(scopeOf(actor).reads, parameters),
    status && `i.status = ${parameters.add(status, 'text')}`,
    processId && `i.process_id = ${parameters.add(processId, 'text')}`,
    businessKey && `i.business_key = ${parameters.add(businessKey, 'text')}`,
    parentId && `i.parent_id = ${parameters.add(parentId, 'bigint')}`,
    q && matching(q, parameters),
    hasIncident !== undefined && `${hasIncident ? '' : 'NOT '}${HAS_INCIDENT}`,
  ];
  return pageById({ select: SELECT_LISTED, idColumn: 'i.id', conditions, parameters }, filters);
}
