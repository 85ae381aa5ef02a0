import { z } from 'zod';
import { directoryId, jsonObject, timestamp } from '@/lib/platform/requests/fields';

export const draftBody = z.strictObject({
  values: jsonObject.describe('Whatever has been typed. It is not validated.'),
  author: directoryId
    .optional()
    .describe(
      'Who typed it. Refused if the caller is somebody else, as after a change of session.',
    ),
  baseVersion: z
    .int()
    .min(0)
    .optional()
    .describe(
      'The `version` that the typing began from, or 0 for none. If another draft has been saved since, the answer is `conflict`.',
    ),
});
export type DraftBody = z.infer<typeof draftBody>;

export const draft = z.object({
  values: jsonObject,
  version: z.int(),
  author: z.string(),
  authorName: z.string(),
  updatedAt: timestamp,
});
export type Draft = z.infer<typeof draft>;
