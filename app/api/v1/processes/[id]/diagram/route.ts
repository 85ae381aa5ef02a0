import { findVisibleDefinition } from '@/lib/processes/deployments/find-visible-definition';
import { readDiagram } from '@/lib/processes/deployments/read-diagram';
import { diagram, processParams, versionQuery } from '@/lib/processes/deployments/schemas';
import { route } from '@/lib/api/route/route';

export const GET = route(
  {
    summary: 'Read the diagram of a process',
    permission: 'inbox.read',
    params: processParams,
    query: versionQuery,
    response: diagram,
  },
  async ({ actor, params, query }) => {
    const { id } = await findVisibleDefinition(actor, params.id, query.version);
    return readDiagram(id);
  },
);
