import { noSuchIncident } from '@/lib/processes/store/incidents';
import { requireInstance } from '@/lib/processes/instances/require-instance';
import { retryIncident } from '@/lib/processes/instances/retry-incident';
import { withCalled } from '@/lib/tasks/store/call-tree';
import { endpoint, type Endpoint } from '../protocol/endpoint';
import { fields } from '../protocol/fields';
import { keyParams, operationReference } from './store/fields';
import { search, searchBody } from './store/search';
import { incidents } from './store/sources';

const permission = 'work.read';

export const incidentEndpoints: Endpoint[] = [
  endpoint('POST /incidents/search', { permission, body: searchBody }, ({ actor, body }) =>
    search(incidents(), actor, body),
  ),
  endpoint(
    'POST /process-instances/{key}/incidents/search',
    { permission, params: keyParams, body: searchBody },
    async ({ actor, params, body }) => {
      await requireInstance(actor, params.key, permission);
      return search(
        incidents((sql) => withCalled(sql.add(params.key, 'bigint'))),
        actor,
        body,
      );
    },
  ),
  endpoint('GET /incidents/{key}', { permission, params: keyParams }, async ({ actor, params }) => {
    const asked = searchBody.parse({ filter: { incidentKey: params.key } });
    const [incident] = (await search(incidents(), actor, asked)).items;
    if (!incident) throw noSuchIncident(params.key);
    return incident;
  }),
  endpoint(
    'POST /incidents/{key}/resolution',
    { permission: 'instances.repair', params: keyParams, body: fields({ operationReference }) },
    async ({ actor, params }) => void (await retryIncident(actor, params.key)),
  ),
];
