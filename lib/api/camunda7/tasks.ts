import type { Actor } from '@/engine/base/actor';
import type { JsonObject } from '@/engine/base/json';
import { query } from '@/lib/platform/db/query';
import { directoryId } from '@/lib/platform/requests/fields';
import { completeTask } from '@/lib/processes/user-tasks/complete-task';
import { openTask } from '@/lib/processes/user-tasks/open-task';
import { findVisibleTask } from '@/lib/tasks/store/find-task';
import type { StoredTask } from '@/lib/tasks/store/task-row';
import { toHeader } from '@/lib/tasks/store/to-header';
import { endpoint, type Endpoint } from '../protocol/endpoint';
import { fields } from '../protocol/fields';
import { flag, idParams, knownId, notFound, toDate } from './store/fields';
import { listEndpoints } from './lists';
import { TASK_DEFINITION, TASKS } from './store/task-listing';
import { toTypedVariables, typedVariables, variablesQuery } from './variables';
import { assign, openWithData } from '../protocol/tasks';

const reading = { permission: 'inbox.read', params: idParams } as const;
const working = { permission: 'inbox.work', params: idParams } as const;

function toTask(task: StoredTask & { definitionId: string | null }, actor: Actor): unknown {
  const header = toHeader(task, actor);
  return {
    id: header.id,
    name: header.name,
    description: header.description,
    assignee: header.holder,
    owner: null,
    created: toDate(header.createdAt),
    lastUpdated: null,
    due: toDate(header.dueAt),
    followUp: toDate(header.followUpAt),
    delegationState: null,
    executionId: header.instanceId,
    parentTaskId: header.askedFrom,
    priority: header.priority,
    processDefinitionId: task.definitionId,
    processInstanceId: header.instanceId,
    taskDefinitionKey: header.elementId,
    caseExecutionId: null,
    caseInstanceId: null,
    caseDefinitionId: null,
    suspended: header.suspended,
    formKey: null,
    camundaFormRef: null,
    tenantId: null,
  };
}

/** In Camunda, a closed task is only in the history. */
async function findOpenTask(actor: Actor, id: string): Promise<StoredTask> {
  const { task } = await findVisibleTask(actor, knownId('Task', id));
  if (task.status !== 'open') throw notFound('Task', id);
  return task;
}

async function readData(actor: Actor, id: string): Promise<JsonObject> {
  await findOpenTask(actor, id);
  return (await openWithData(actor, id)).data;
}

const userBody = fields({ userId: directoryId.optional() });
const completeBody = fields({ variables: typedVariables, withVariablesInReturn: flag });

export const taskEndpoints: Endpoint[] = [
  ...listEndpoints('/task', 'inbox.read', TASKS, toTask),
  endpoint('GET /task/{id}', reading, async ({ actor, params }) => {
    const task = await findOpenTask(actor, params.id);
    const [definition] = await query<{ id: string | null }>(TASK_DEFINITION, [task.id]);
    return toTask({ ...task, definitionId: definition?.id ?? null }, actor);
  }),
  ...['form-variables', 'variables'].map((part) =>
    endpoint(`GET /task/{id}/${part}`, { ...reading, query: variablesQuery }, async (call) =>
      toTypedVariables(await readData(call.actor, call.params.id), call.query),
    ),
  ),
  ...['claim', 'assignee'].map((verb) =>
    endpoint(`POST /task/{id}/${verb}`, { ...working, body: userBody }, ({ actor, params, body }) =>
      assign(actor, knownId('Task', params.id), body.userId ?? null, verb === 'claim'),
    ),
  ),
  endpoint('POST /task/{id}/unclaim', working, ({ actor, params }) =>
    assign(actor, knownId('Task', params.id), null, false),
  ),
  ...['complete', 'submit-form'].map((verb) =>
    endpoint(`POST /task/{id}/${verb}`, { ...working, body: completeBody }, async (call) => {
      const { actor, params, body } = call;
      const id = knownId('Task', params.id);
      await completeTask(actor, id, { outputs: body.variables, claim: true });
      if (!body.withVariablesInReturn) return null;
      const { data, submitted } = await openTask(actor, id);
      return toTypedVariables({ ...data, ...submitted });
    }),
  ),
];
