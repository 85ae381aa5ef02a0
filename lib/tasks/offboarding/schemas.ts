import { z } from 'zod';
import { directoryId, note, rowId, timestamp } from '@/lib/platform/requests/fields';
import { destinationCounts } from '@/lib/tasks/store/schemas';

export const offboardingBody = z.strictObject({
  successor: directoryId
    .nullable()
    .default(null)
    .describe('Who gets the tasks; null releases them.'),
  override: z
    .strictObject({ reason: note })
    .optional()
    .describe('Grant the successor those that the model does not.'),
  releaseRest: z.boolean().default(false).describe('Release what the successor may not take.'),
});
export type OffboardingBody = z.infer<typeof offboardingBody>;

export const offboarding = z
  .object({
    id: rowId,
    userId: z.string(),
    successor: z.string().nullable(),
    total: z.int(),
    moved: z.int(),
    released: z.int(),
    failed: z.int(),
    destinations: destinationCounts.describe('Where those moved or released ended up.'),
    startedAt: timestamp,
    finishedAt: timestamp.nullable(),
  })
  .meta({ id: 'Offboarding' });
export type Offboarding = z.infer<typeof offboarding>;

export const offboardingStatus = z.object({
  heldTasks: z.int(),
  latest: offboarding.nullable(),
});
export type OffboardingStatus = z.infer<typeof offboardingStatus>;

export const offboardingFailure = z.object({
  taskId: rowId,
  taskName: z.string(),
  code: z.string(),
  detail: z.string(),
});
export type OffboardingFailure = z.infer<typeof offboardingFailure>;
