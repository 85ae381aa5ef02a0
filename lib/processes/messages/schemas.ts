import { z } from 'zod';
import { MAX_NAME_LENGTH } from '@/engine/runtime/core/limits';
import { jsonObject, rowId, timestamp } from '@/lib/platform/requests/fields';
import { pageOf, pageQuery } from '@/lib/platform/requests/paging';
import { key, variables } from '@/lib/processes/store/fields';

const MAX_TTL_MS = 3650 * 24 * 60 * 60 * 1000;

export const signalBody = z.strictObject({
  name: z.string().trim().min(1).max(MAX_NAME_LENGTH),
  variables: variables.nullish(),
});

export const messageBody = signalBody.extend({
  correlationKey: key,
  ttlMs: z
    .int()
    .min(0)
    .max(MAX_TTL_MS)
    .nullish()
    .describe('How long it waits for a taker. With 0, the default, it is not kept.'),
  messageId: key.describe(
    'A repeat with the same name and key, within the time to live, is a `conflict`.',
  ),
  instanceId: rowId
    .nullish()
    .describe('The only instance that it may reach. It then needs no key.'),
});
export type MessageBody = z.infer<typeof messageBody>;

export const delivery = z.object({
  reached: z.int().describe('How many instances it moved on or started.'),
  resumed: z.array(rowId).describe('Past the first hundred or so, they move after the answer.'),
  started: z.array(rowId),
  kept: z.boolean().describe('Whether something may still take it, within its time to live.'),
});
export type Delivery = z.infer<typeof delivery>;

export const keptMessagesQuery = pageQuery.extend({
  q: z.string().trim().max(MAX_NAME_LENGTH).optional().describe('Text in the name or the key.'),
});
export type KeptMessagesQuery = z.infer<typeof keptMessagesQuery>;

const keptMessage = z.object({
  id: rowId,
  name: z.string(),
  correlationKey: z.string().nullable(),
  messageId: z.string().nullable(),
  instanceId: rowId.nullable(),
  sentBy: z.string().nullable(),
  thrownBy: rowId.nullable().describe('The instance that threw it.'),
  reached: z.array(z.string()).describe('The Zeebe processes that have had it.'),
  reachedNames: z.array(z.string()),
  sentAt: timestamp,
  expiresAt: timestamp,
});
export type KeptMessage = z.infer<typeof keptMessage>;

export const keptMessagePage = pageOf(keptMessage);

export const keptMessageDetail = keptMessage.extend({ variables: jsonObject });
export type KeptMessageDetail = z.infer<typeof keptMessageDetail>;
