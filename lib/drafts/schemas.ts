import { z } from 'zod';
import { directoryId, jsonObject, timestamp } from '@/lib/http/fields';

export const draftBody = z.strictObject({
  values: jsonObject.describe('Whatever has been typed. It is not validated.'),
  author: directoryId
    .optional()
    .describe(
      'Who typed it. Refused if the caller is somebody else, as after a change of session.',
    ),
});
export type DraftBody = z.infer<typeof draftBody>;

export const draft = z.object({
  values: jsonObject,
  author: z.string(),
  authorName: z.string(),
  updatedAt: timestamp,
});
export type Draft = z.infer<typeof draft>;
