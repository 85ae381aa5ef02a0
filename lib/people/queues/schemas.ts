import { z } from 'zod';
import { addressableId, directoryId, flag, label } from '@/lib/platform/requests/fields';
import { pageQuery } from '@/lib/platform/requests/paging';

const MAX_MEMBERS = 10_000;
const MINUTES_A_YEAR = 365 * 24 * 60;

const members = z
  .array(directoryId)
  .max(MAX_MEMBERS)
  .overwrite((ids) => [...new Set(ids)]);

export const queueBody = z.strictObject({
  name: label.optional(),
  users: members.optional(),
  groups: members.optional(),
  everyone: z.boolean().optional(),
  active: z.boolean().optional(),
  returnAfterMinutes: z.int().min(1).max(MINUTES_A_YEAR).nullable().optional(),
});
export type QueueBody = z.infer<typeof queueBody>;

export const newQueueBody = queueBody.extend({ id: addressableId });

export const queueParams = z.object({ id: addressableId });

export const queue = z
  .object({
    id: z.string(),
    name: z.string(),
    users: z.array(z.string()),
    groups: z.array(z.string()),
    everyone: z.boolean(),
    active: z.boolean(),
    returnAfterMinutes: z
      .int()
      .nullable()
      .describe('A held task left untouched this long goes back.'),
  })
  .meta({ id: 'Queue' });
export type Queue = z.infer<typeof queue>;

/** Workers get only what a picker needs. */
export const listedQueue = queue.partial().required({ id: true, name: true, active: true });
export type ListedQueue = z.infer<typeof listedQueue>;

export const queuesQuery = pageQuery.extend({
  q: z.string().trim().max(200).optional(),
  active: flag.optional(),
  managed: flag.optional().describe('Only those that the caller may change.'),
});
export type QueuesQuery = z.infer<typeof queuesQuery>;
