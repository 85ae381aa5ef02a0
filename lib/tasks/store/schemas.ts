import { z } from 'zod';
import { ABILITIES } from '@/engine/tasks/commands/abilities';
import { ROUTING_LABELS } from '@/engine/tasks/audience';
import { DESTINATION_KINDS } from '@/engine/tasks/count-destinations';
import { FACT_TYPES } from '@/engine/tasks/fact';
import { SLOTS, TASK_STATUSES } from '@/engine/tasks/task';
import { caseFieldsOrNull, jsonObject, rowId, timestamp } from '@/lib/platform/requests/fields';
import { namedToken } from '@/lib/platform/audit/acting-token';
import { fieldValues } from './fields/schemas';
import type { Json } from '@/engine/base/json';

const text = z.string().nullable();
const time = timestamp.nullable();
const ids = z.array(z.string()).nullable();

export const taskHeader = z
  .object({
    id: rowId,
    version: z.int(),
    status: z.enum(TASK_STATUSES),
    name: z.string(),
    description: text,
    summary: text.describe('Null for callers who may not open the task.'),
    fields: fieldValues.describe(
      'By name. Managers and leads who may not open the task get those marked for them.',
    ),
    priority: z.int(),
    dueAt: time,
    followUpAt: time,
    createdAt: timestamp,
    createdBy: text,
    closedAt: time,
    completedBy: text,
    completedByName: text,
    processId: text,
    processName: text,
    instanceId: rowId.nullable(),
    elementId: text,
    businessKey: text,
    ...caseFieldsOrNull,
    askedFrom: rowId.nullable().describe("Of a question to a colleague: the asker's task."),
    holder: text,
    holderName: text,
    assignedBy: text,
    assignedAt: time,
    coveringFor: text.describe('The absent person whom the holder stands in for.'),
    coveringForName: text,
    role: text,
    queue: text,
    queueName: text,
    queuedAt: time,
    routing: z.enum(ROUTING_LABELS),
    locked: z.boolean(),
    suspended: z.boolean().describe('It is locked because its case is suspended.'),
    escalatedAt: time,
  })
  .meta({ id: 'TaskHeader' });
export type TaskHeader = z.infer<typeof taskHeader>;

const sendBackTarget = z.object({
  elementId: z.string(),
  name: z.string(),
  performer: text.describe('Who did it last. Null if they have left: the model then decides.'),
  performerName: text,
});
export type SendBackTarget = z.infer<typeof sendBackTarget>;

export const openedTask = taskHeader.extend({
  eligibility: z.object({
    assignee: ids,
    candidateUsers: ids,
    candidateGroups: ids,
    candidates: ids,
    excludedUsers: ids,
    failed: z.array(z.enum(SLOTS)),
  }),
  can: z.record(z.enum(ABILITIES), z.boolean()).describe('What the caller may do with it now.'),
  form: jsonObject.nullable().optional().describe('A form-js schema. Absent with `data`.'),
  suggestedForm: jsonObject.nullable().optional(),
  outcomes: z
    .object({
      key: z.string().describe('The output that they set, or a dotted path into one.'),
      label: z.string(),
      options: z.array(z.object({ value: z.custom<Json>().meta({}), label: z.string() })),
    })
    .nullable()
    .optional()
    .describe("The form's decisive choice, which screens show as buttons."),
  data: jsonObject.optional().describe('Absent for callers who may see only the header.'),
  submitted: jsonObject.nullable().optional().describe("A completed task's outputs."),
  sendBackTo: z.array(sendBackTarget).optional().describe('Where its holder can send it back to.'),
  sentBack: z.object({ by: z.string(), reason: z.string() }).optional(),
  awaitedAnswers: z
    .array(z.object({ taskId: rowId, from: text }))
    .optional()
    .describe('For its holder: the open questions about it.'),
  shared: z
    .object({ name: z.string(), description: text, form: jsonObject.nullable(), data: jsonObject })
    .optional()
    .describe("With a question: what the asker's task shows, if they shared it."),
});
export type OpenedTask = z.infer<typeof openedTask>;

export const historyEntry = z.object({
  id: rowId,
  type: z.enum(FACT_TYPES),
  actor: z.string(),
  actorName: text,
  token: namedToken.nullable().describe('The token that it was made with.'),
  at: timestamp,
  holder: text.optional(),
  from: text.optional(),
  fromName: text.optional(),
  to: text.optional(),
  toName: text.optional(),
  role: text.optional(),
  roleName: text.optional(),
  queue: text.optional(),
  queueName: text.optional(),
  reason: text.optional().describe("An override's or cancellation's reason, or a hand-over note."),
  granted: z.boolean().optional(),
  cause: text.optional().describe('Why Baton did this by itself, or why a slot failed.'),
  causeCode: z.string().optional().describe('The cause as a code, such as `message_arrived`.'),
  causeParameters: jsonObject.optional(),
  code: z.string().optional(),
  slot: z.enum(SLOTS).optional(),
  changes: jsonObject.optional(),
});
export type HistoryEntry = z.infer<typeof historyEntry>;

export const taskCounts = z.object({
  cap: z.int().describe('Counting stops here, so a count that equals it means "at least".'),
  mine: z.int(),
  offered: z.int(),
  snoozed: z.int(),
  created: z.int(),
  escalated: z.int(),
  nextWakeAt: time.describe("When the first of the caller's snoozes ends."),
  queues: z.array(z.object({ id: z.string(), name: z.string(), count: z.int() })),
});
export type TaskCounts = z.infer<typeof taskCounts>;

export const taskTotal = z.object({ total: z.int() });

export const nominee = z.object({
  id: z.string(),
  name: z.string(),
  eligible: z.boolean(),
  openTasks: z.int(),
  absentUntil: time,
});
export type Nominee = z.infer<typeof nominee>;

export const explanation = z.object({ userId: z.string(), can: z.boolean(), sentence: z.string() });

export const destination = z
  .object({
    kind: z
      .enum(DESTINATION_KINDS)
      .describe('`covered` is with a substitute, and `stranded` is on the attention list.'),
    words: z.string().describe('To follow a count or a name: "to Ann Lee".'),
  })
  .meta({ id: 'Destination' });

export const destinationCounts = z.array(destination.extend({ count: z.int() }));

export const bulkResults = z.object({
  results: z.array(
    z.object({
      taskId: rowId,
      ok: z.boolean(),
      code: text,
      detail: text,
      errors: z
        .array(z.object({ path: z.string().optional(), message: z.string() }))
        .readonly()
        .optional()
        .describe('With `invalid_outputs`.'),
      changed: z.boolean().describe('False when it is refused, or was like this already.'),
      destination: destination.nullable().describe('Where it ends up. Null if refused or closed.'),
      userId: text.optional().describe('Who gets it, when tasks are spread.'),
    }),
  ),
});
export type BulkResults = z.infer<typeof bulkResults>;
