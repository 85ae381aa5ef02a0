import { z } from 'zod';
import { REMEDIES, TROUBLE_CAUSES } from '@/engine/tasks/troubles';
import { pageQuery } from '@/lib/http/paging';
import { taskFilters } from '@/lib/tasks/request-schemas';
import { taskHeader } from '@/lib/tasks/schemas';

export const ATTENTION_KINDS = ['stranded', 'escalated', 'overdue'] as const;
export type AttentionKind = (typeof ATTENTION_KINDS)[number];

export const attentionQuery = pageQuery.extend({
  kind: z.enum(ATTENTION_KINDS).optional().describe('`stranded` is every cause but the other two.'),
  ...taskFilters.pick({ processId: true, queue: true, holder: true, group: true }).shape,
});
export type AttentionQuery = z.infer<typeof attentionQuery>;

export const attentionItem = taskHeader.extend({
  troubles: z.array(
    z.object({
      cause: z.enum(TROUBLE_CAUSES),
      message: z.string(),
      action: z.enum(REMEDIES),
      advice: z.string(),
    }),
  ),
});
export type AttentionItem = z.infer<typeof attentionItem>;
