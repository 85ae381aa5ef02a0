import { query } from '@/lib/platform/db/query';
import { Problem } from '@/lib/platform/requests/problem';
import { selectIncidents, type IncidentRow } from '@/lib/processes/store/incidents';

export const noSuchIncident = (id: string): Problem =>
  new Problem('not_found', `There is no open incident ${id}. It may have been resolved.`);

export async function findIncident(id: string): Promise<IncidentRow & { key: string }> {
  const sql = `${selectIncidents(true, ', n.key')} WHERE n.id = $1`;
  const [incident] = await query<IncidentRow & { key: string }>(sql, [id]);
  if (!incident) throw noSuchIncident(id);
  return incident;
}
