import { withDefaults } from '@/engine/tasks/fields/declared-fields';
import { route } from '@/lib/api/route/route';
import { putFields, readFields } from '@/lib/processes/deployments/process-fields';
import {
  fieldsBody,
  fieldsQuery,
  processFields,
  processParams,
} from '@/lib/processes/deployments/schemas';

export const GET = route(
  {
    summary: 'Read the fields that a process shows in lists',
    permission: 'inbox.read',
    params: processParams,
    query: fieldsQuery,
    response: processFields,
  },
  ({ actor, params, query }) => readFields(actor, params.id, query),
);

export const PUT = route(
  {
    summary: 'Declare the fields of a process',
    permission: 'settings.change',
    params: processParams,
    body: fieldsBody,
    response: processFields,
  },
  ({ actor, params, body }) => putFields(actor, params.id, withDefaults(body.fields)),
);
