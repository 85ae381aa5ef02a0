import { z } from 'zod';
import { MODEL_LIMITS } from '@/engine/model/limits';
import { NAMED_KINDS } from '@/engine/model/named-people';
import { flag, jsonObject, rowId, timestamp } from '@/lib/platform/requests/fields';
import { pageOf, pageQuery } from '@/lib/platform/requests/paging';
import { declaredFields } from '@/engine/tasks/fields/declared-fields';
import { FIELD_TYPES } from '@/engine/tasks/fields/field';

const name = z.string().min(1).max(MODEL_LIMITS.nameLength);
const version = z.coerce.number().pipe(z.int32().min(1));

export const diagnostic = z.object({
  file: z.string(),
  elementId: z.string().nullable(),
  message: z.string(),
});

const deployedVersion = z.object({
  id: z.string(),
  name: z.string(),
  version: z.int(),
  /** False where the latest version already has this content. */
  changed: z.boolean(),
});
export type DeployedVersion = z.infer<typeof deployedVersion>;

const unmatchedName = z.object({
  id: z.string(),
  name: z.string().describe('As the model spells it.'),
  kind: z.enum(NAMED_KINDS),
  groupExists: z.boolean().describe('There is such a group, with no active person in it.'),
  usedBy: z.array(z.string()).describe('The names of the tasks and processes that it is for.'),
});
export type UnmatchedName = z.infer<typeof unmatchedName>;

const unmatched = z
  .array(unmatchedName)
  .describe('For admins: the users and groups in the models that match no active person.');

export const deployQuery = z.object({ dryRun: flag.default(false) });

export const deploymentResult = z.object({
  /** Null for a dry run. */
  id: rowId.nullable(),
  processes: z.array(deployedVersion),
  decisions: z.array(deployedVersion),
  /** Each is named by its file, which also stands in for a missing id. */
  forms: z.array(deployedVersion),
  warnings: z.array(diagnostic),
  unmatched,
});
export type DeploymentResult = z.infer<typeof deploymentResult>;

export const deploymentSummary = z.object({
  id: rowId,
  deployedBy: z.string(),
  deployedAt: timestamp,
  files: z.array(z.object({ name: z.string(), size: z.int() })),
  /** The versions that it made. */
  processes: z.array(deployedVersion.omit({ changed: true })),
  decisions: z.array(deployedVersion.omit({ changed: true })),
  warningCount: z.int(),
});
export type DeploymentSummary = z.infer<typeof deploymentSummary>;

export const deploymentPage = pageOf(deploymentSummary);

export const deploymentDetail = deploymentSummary.extend({ warnings: z.array(diagnostic) });
export type DeploymentDetail = z.infer<typeof deploymentDetail>;

export const fileParams = z.object({ id: rowId, name });

export const processParams = z.object({ id: name });
export const versionQuery = z.object({ version: version.optional() });

export const processListQuery = pageQuery.extend({
  /** For managers and admins: also those that they may not start, and those that events start. */
  all: flag.default(false),
  q: z.string().trim().max(200).optional(),
});
export type ProcessListQuery = z.infer<typeof processListQuery>;

export const processSummary = z.object({
  id: z.string(),
  version: z.int(),
  name: z.string(),
  documentation: z.string().nullable(),
  hasStartForm: z.boolean(),
  /** Whether it is in the caller's own list of processes to start. */
  canStart: z.boolean(),
  retired: z.boolean().describe('Nothing starts it. Its running instances go on.'),
  deploymentId: rowId,
  deployedAt: timestamp,
});
export type ProcessSummary = z.infer<typeof processSummary>;

export const processPage = pageOf(processSummary);

export const processDetail = processSummary.extend({
  /** The start form, a form-js schema, and the values that it starts with. */
  form: jsonObject.nullable(),
  data: jsonObject,
  unmatched,
  /** Newest first. */
  versions: z.array(
    z.object({
      version: z.int(),
      deploymentId: rowId,
      deployedAt: timestamp,
      deployedBy: z.string(),
    }),
  ),
});
export type ProcessDetail = z.infer<typeof processDetail>;

export const diagram = z.object({
  /** BPMN with shapes, for a viewer. Null where a file without shapes cannot be laid out. */
  xml: z.string().nullable(),
});
export type Diagram = z.infer<typeof diagram>;

const field = z
  .object({
    name: z.string(),
    label: z.string(),
    type: z.enum(FIELD_TYPES),
    currency: z.string().optional(),
    forManagers: z.boolean(),
  })
  .meta({ id: 'Field' });

export const fieldsBody = z.strictObject({ fields: declaredFields });

export const fieldsQuery = z.object({
  setUp: flag.optional().describe('For admins: also `proposed` and `filling`.'),
  options: flag.optional().describe('Also `options`.'),
});

export const processFields = z.object({
  fields: z.array(field),
  options: z
    .record(z.string(), z.array(z.object({ value: z.string(), label: z.string() })))
    .optional()
    .describe('By field, what the forms of the latest version call its values.'),
  proposed: z.array(field).optional().describe('What else the start form has.'),
  filling: z
    .object({ done: z.int(), total: z.int() })
    .nullable()
    .optional()
    .describe('How many instances have their values, until all do.'),
});
export type ProcessFields = z.infer<typeof processFields>;
