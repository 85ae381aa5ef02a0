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
    .describe('Literal text in the action, the actor, the subject or the detail.'),
  source: auditSource.optional().describe('Admin actions or task facts.'),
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
});
export type AuditEntry = z.infer<typeof auditEntry>;
