import { z } from 'zod';
import { requirePermission } from '@/lib/people/access/require-permission';
import { tryDecision } from '@/lib/processes/deployments/try-decision';
import { startInstance } from '@/lib/processes/instances/start-instance';
import { key as businessKey } from '@/lib/processes/store/fields';
import { findReadable, readXml } from '../protocol/definitions';
import { endpoint, type Endpoint } from '../protocol/endpoint';
import { fields } from '../protocol/fields';
import { definitionId, flag, readDefinitionId } from './store/fields';
import { toProcessInstance } from './instances';
import { listEndpoints } from './lists';
import { selectRows } from './store/listing';
import { DEFINITIONS } from './store/listings';
import { toTypedVariables, typedVariables } from './variables';

const permission: Endpoint['permission'] = ['inbox.read', 'models.deploy'];

/** A key stands for its latest version. */
const ADDRESSES = ['key/{key}', '{id}'];
const params = z
  .object({ key: z.string().optional(), id: z.string().default('') })
  .transform(({ key, id }): Address => (key ? { key } : readDefinitionId(id)));

interface Address {
  key: string;
  version?: number;
}

const startBody = fields({ businessKey, variables: typedVariables, withVariablesInReturn: flag });

const endpointsAt = (address: string): Endpoint[] => [
  endpoint(`GET /process-definition/${address}`, { permission, params }, async (call) => {
    const { version } = await findReadable(call.actor, call.params.key, call.params.version);
    const found = { ...DEFINITIONS, within: () => 'true' };
    return (await selectRows(found, call.actor, { key: call.params.key, version }))[0];
  }),
  endpoint(`GET /process-definition/${address}/xml`, { permission, params }, async (call) => {
    const { id, version } = await findReadable(call.actor, call.params.key, call.params.version);
    return { id: definitionId(call.params.key, version), bpmn20Xml: await readXml(call.actor, id) };
  }),
  ...['start', 'submit-form'].map((verb) =>
    endpoint(
      `POST /process-definition/${address}/${verb}`,
      { permission: 'instances.start', params, body: startBody },
      async ({ actor, params: { key, version }, body: { withVariablesInReturn, ...start } }) => {
        if (withVariablesInReturn) requirePermission(actor, 'data.read');
        const instance = await startInstance(actor, { processId: key, version, ...start });
        const variables = withVariablesInReturn && toTypedVariables(instance.variables ?? {});
        return { ...toProcessInstance(instance), ...(variables && { variables }) };
      },
    ),
  ),
  endpoint(
    `POST /decision-definition/${address}/evaluate`,
    { permission: 'models.deploy', params, body: fields({ variables: typedVariables }) },
    async ({ params: { key, version }, body }) => {
      const { rows } = await tryDecision(key, body.variables ?? {}, version);
      return rows.map((row) => toTypedVariables(row));
    },
  ),
];

export const definitionEndpoints: Endpoint[] = [
  ...listEndpoints('/process-definition', permission, DEFINITIONS, (row) => row),
  ...ADDRESSES.flatMap(endpointsAt),
];
