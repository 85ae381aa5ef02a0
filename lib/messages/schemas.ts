import { z } from 'zod';
import { MAX_NAME_LENGTH } from '@/engine/runtime/limits';
import { rowId } from '@/lib/http/fields';
import { key, variables } from '@/lib/instances/schemas';

export const signalBody = z.strictObject({
  name: z.string().trim().min(1).max(MAX_NAME_LENGTH),
  variables: variables.nullish(),
});

export const messageBody = signalBody.extend({ correlationKey: key });
export type MessageBody = z.infer<typeof messageBody>;

export const delivery = z.object({
  reached: z.int().describe('How many instances it moved on or started. It is not kept for later.'),
  resumed: z.array(rowId),
  started: z.array(rowId),
});
export type Delivery = z.infer<typeof delivery>;
