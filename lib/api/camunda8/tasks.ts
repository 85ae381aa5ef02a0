import { isUndefined, omitBy } from 'es-toolkit';
import { z } from 'zod';
import type { JsonObject } from '@/engine/base/json';
import { directoryId, flag, jsonObject, moment } from '@/lib/platform/requests/fields';
import { completeTask } from '@/lib/processes/user-tasks/complete-task';
import { runCommand } from '@/lib/tasks/commands/run-command';
import { findVisibleTask } from '@/lib/tasks/store/find-task';
import { endpoint, type Endpoint } from '../protocol/endpoint';
import { fields } from '../protocol/fields';
import { assign, openWithData } from '../protocol/tasks';
import { ELEMENT_KEYS, keyParams, TENANT } from './store/fields';
import { readItem, search, searchBody } from './store/search';
import { TASKS, variablesIn } from './store/sources';

const reading = { permission: 'inbox.read', params: keyParams } as const;
const working = { permission: 'inbox.work', params: keyParams } as const;

/** Baton never cuts a value short. */
export const variablesQuery = z.object({ truncateValues: flag.optional() });

/** Without a content type, Camunda's client reads a 204 as null, which it refuses when strict. */
export const toForm = (schema: JsonObject | null | undefined): object =>
  schema
    ? { tenantId: TENANT, formId: schema.id, schema }
    : new Response(null, { status: 204, headers: { 'content-type': 'application/json' } });

/** Only labels the records of Camunda's own log. */
const action = z.string().optional();
const dateOrBlank = moment.or(z.literal('').transform(() => null)).optional();
const candidates = z.never('The model decides who is eligible. Leave this out.').optional();
const changeset = fields({
  dueDate: dateOrBlank,
  followUpDate: dateOrBlank,
  priority: z.int().min(0).max(100).optional(),
  candidateUsers: candidates,
  candidateGroups: candidates,
});

export const taskEndpoints: Endpoint[] = [
  endpoint(
    'POST /user-tasks/search',
    { permission: 'inbox.read', body: searchBody },
    ({ actor, body }) => search(TASKS, actor, body),
  ),
  endpoint('GET /user-tasks/{key}', reading, async ({ actor, params }) => {
    await findVisibleTask(actor, params.key);
    return readItem(TASKS, actor, params.key);
  }),
  endpoint('GET /user-tasks/{key}/form', reading, async ({ actor, params }) =>
    toForm((await openWithData(actor, params.key)).form),
  ),
  endpoint(
    'POST /user-tasks/{key}/variables/search',
    { ...reading, query: variablesQuery, body: searchBody },
    async ({ actor, params, body }) => {
      const { id, instanceId, data, submitted } = await openWithData(actor, params.key);
      const scopeKey = instanceId ?? String(ELEMENT_KEYS.task + Number(id));
      return search(variablesIn({ ...data, ...submitted }, scopeKey), actor, body);
    },
  ),
  endpoint(
    'POST /user-tasks/{key}/assignment',
    {
      ...working,
      body: fields({ assignee: directoryId, allowOverride: z.boolean().default(true), action }),
    },
    ({ actor, params, body }) => assign(actor, params.key, body.assignee, !body.allowOverride),
  ),
  endpoint('DELETE /user-tasks/{key}/assignee', working, ({ actor, params }) =>
    assign(actor, params.key, null, false),
  ),
  endpoint(
    'POST /user-tasks/{key}/completion',
    { ...working, body: fields({ variables: jsonObject.optional(), action }) },
    async ({ actor, params, body }) => {
      await completeTask(actor, params.key, { outputs: body.variables, claim: true });
    },
  ),
  endpoint(
    'PATCH /user-tasks/{key}',
    { ...working, body: fields({ changeset: changeset.optional(), action }) },
    async ({ actor, params, body }) => {
      const { dueDate: dueAt, followUpDate: followUpAt, priority } = body.changeset ?? {};
      const edits = omitBy({ dueAt, followUpAt, priority }, isUndefined);
      await runCommand(actor, params.key, { type: 'update', edits });
    },
  ),
];
