import { route } from '@/lib/api/route/route';
import { rowParams } from '@/lib/platform/requests/fields';
import { pageOf, pageQuery } from '@/lib/platform/requests/paging';
import { variableChange } from '@/lib/processes/instances/schemas';
import { listVariableChanges } from '@/lib/processes/instances/variable-changes';

export const GET = route(
  {
    summary: 'List the variables that admins have set, with old and new values, newest first',
    permission: 'data.read',
    params: rowParams,
    query: pageQuery,
    response: pageOf(variableChange),
  },
  ({ actor, params, query }) => listVariableChanges(actor, params.id, query),
);
