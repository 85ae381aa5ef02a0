import { z } from 'zod';
import type { Actor } from '@/engine/base/actor';
import { can } from '@/engine/base/scope';
import { decodeFile } from '@/engine/model/files/decode-file';
import { requirePermission } from '@/lib/people/access/require-permission';
import { query } from '@/lib/platform/db/query';
import { findDefinition } from '@/lib/processes/deployments/find-definition';
import { findVisibleDefinition } from '@/lib/processes/deployments/find-visible-definition';
import { readDiagram } from '@/lib/processes/deployments/read-diagram';
import { tryDecision } from '@/lib/processes/deployments/try-decision';
import { startInstance } from '@/lib/processes/instances/start-instance';
import { DEFINITION_FILE } from '@/lib/processes/store/definitions';
import { key as businessKey } from '@/lib/processes/store/fields';
import { endpoint, type Endpoint } from '../protocol/endpoint';
import { definitionId, fields, flag, notFound, readDefinitionId } from './store/fields';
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

async function find(actor: Actor, address: Address): Promise<{ id: string; version: number }> {
  const { key, version } = address;
  if (!can(actor, 'models.deploy')) return findVisibleDefinition(actor, key, version);
  const found = await findDefinition(key, version);
  if (!found) throw notFound('Process definition', version ? definitionId(key, version) : key);
  return found;
}

/** The file is for those who may deploy. Others get what is drawn, as on Baton's own screens. */
async function readXml(actor: Actor, rowId: string): Promise<string | null> {
  if (!can(actor, 'models.deploy')) return (await readDiagram(rowId)).xml;
  const [file] = await query<{ bytes: Uint8Array }>(DEFINITION_FILE, [rowId]);
  const decoded = file && decodeFile(file.bytes);
  return decoded?.ok ? decoded.value.text : null;
}

const startBody = fields({ businessKey, variables: typedVariables, withVariablesInReturn: flag });

const endpointsAt = (address: string): Endpoint[] => [
  endpoint(`GET /process-definition/${address}`, { permission, params }, async (call) => {
    const { version } = await find(call.actor, call.params);
    const found = { ...DEFINITIONS, within: () => 'true' };
    return (await selectRows(found, call.actor, { key: call.params.key, version }))[0];
  }),
  endpoint(`GET /process-definition/${address}/xml`, { permission, params }, async (call) => {
    const { id, version } = await find(call.actor, call.params);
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
