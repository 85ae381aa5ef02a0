import { z } from 'zod';
import { rowId, timestamp } from '@/lib/platform/requests/fields';

/** What a comment and an attachment have in common. */
export const contribution = z.object({
  id: rowId,
  taskId: rowId.nullable().describe('The task that it was added to; null for a start form.'),
  taskName: z.string().nullable(),
  author: z.string(),
  authorName: z.string(),
  createdAt: timestamp,
});

export type Contribution = z.infer<typeof contribution>;

export const taskDiagram = z.object({
  xml: z.string().nullable().describe('Null if the model cannot be drawn.'),
  current: z.array(z.string()).describe('The ids of the elements where the instance waits.'),
  passed: z.array(z.string()).describe('The ids of the elements and flows that it has reached.'),
});
export type TaskDiagram = z.infer<typeof taskDiagram>;
