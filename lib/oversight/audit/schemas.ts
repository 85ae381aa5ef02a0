import { z } from 'zod';
import { directoryId, jsonObject, moment, timestamp } from '@/lib/platform/requests/fields';
import { pageQuery } from '@/lib/platform/requests/paging';
import { namedToken } from '@/lib/platform/audit/acting-token';

export const auditSource = z.enum(['admin', 'task']);

export const auditFilters = z.object({
  q: z
    .string()
    .trim()
    .max(200)
    .optional()
    .describe('Words that an entry must all have, as it is stored or as the screen shows it.'),
  source: auditSource.optional().describe('Admin actions or task facts.'),
  kind: z
    .enum(['sign-ins', 'rights'])
    .optional()
    .describe('Sign-ins and sign-outs, or changes of rights.'),
  actor: directoryId.optional(),
  action: z.string().optional().describe('Such as user.updated or task.claimed.'),
  subject: z.string().optional().describe('Such as user:ann or task:7.'),
  from: moment.optional(),
  before: moment.optional(),
});
export type AuditFilters = z.infer<typeof auditFilters>;

export const auditQuery = auditFilters.extend(pageQuery.shape);
export type AuditQuery = z.infer<typeof auditQuery>;

export const auditEntry = z.object({
  id: z.string().describe('Unique within its source.'),
  source: auditSource,
  at: timestamp,
  actor: z.string(),
  actorName: z.string().nullable(),
  token: namedToken.nullable().describe('The token that it was made with.'),
  action: z.string(),
  subject: z.string(),
  subjectName: z.string().nullable(),
  detail: jsonObject,
  names: z.record(z.string(), z.string()).describe('Of the people in `detail`, by id.'),
});
export type AuditEntry = z.infer<typeof auditEntry>;

export const auditActions = z.object({ actions: z.array(z.string()) });
