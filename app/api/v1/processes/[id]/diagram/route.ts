import { findVisibleDefinition } from '@/lib/deployments/find-visible-definition';
import { readDiagram } from '@/lib/deployments/read-diagram';
import { diagram, processParams, versionQuery } from '@/lib/deployments/schemas';
import { route } from '@/lib/http/route';

export const GET = route(
  {
    summary: 'Read the diagram of a process',
    access: 'worker',
    params: processParams,
    query: versionQuery,
    response: diagram,
  },
  async ({ actor, params, query }) => {
    const { id } = await findVisibleDefinition(actor, params.id, query.version);
    return readDiagram(id);
  },
);
