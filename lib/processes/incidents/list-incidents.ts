import { hasAccess, type Actor } from '@/engine/base/actor';
import { Parameters } from '@/lib/platform/db/parameters';
import { query } from '@/lib/platform/db/query';
import { MAX_PAGE_SIZE, type Page } from '@/lib/platform/requests/paging';
import { nameElements } from '@/lib/processes/store/name-elements';
import { withCalled } from '@/lib/processes/store/instances';
import { pageById } from '@/lib/processes/store/page-by-id';
import { selectIncidents, type IncidentRow } from '@/lib/processes/store/incidents';
import type { Incident, IncidentsQuery } from './schemas';

export async function listIncidents(
  actor: Actor,
  filters: IncidentsQuery,
): Promise<Page<Incident>> {
  const { instanceId, processId } = filters;
  const parameters = new Parameters();
  const conditions = [
    instanceId && `i.id IN ${withCalled(parameters.add(instanceId, 'bigint'))}`,
    processId && `i.process_id = ${parameters.add(processId, 'text')}`,
  ];
  const select = selectIncidents(hasAccess(actor, 'admin'));
  const listing = { select, idColumn: 'n.id', conditions, parameters };
  const page = await pageById<IncidentRow>(listing, filters);
  return { ...page, items: await nameElements(page.items) };
}

/** The first of the incidents in these instances that came after the incident `lastId`. */
export async function listIncidentsSince(
  instanceIds: string[],
  lastId: string,
): Promise<Incident[]> {
  const sql = `${selectIncidents(true)} WHERE i.id = ANY ($1) AND n.id > $2 ORDER BY n.id LIMIT ${MAX_PAGE_SIZE}`;
  return nameElements(await query<IncidentRow>(sql, [instanceIds, lastId]));
}

export async function listIncidentsOf(actor: Actor, instanceId: string): Promise<Incident[]> {
  const select = selectIncidents(hasAccess(actor, 'admin'));
  const sql = `${select} WHERE i.id = $1 ORDER BY n.id LIMIT ${MAX_PAGE_SIZE}`;
  return nameElements(await query<IncidentRow>(sql, [instanceId]));
}
