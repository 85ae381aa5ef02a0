import { z } from 'zod';
import { MAX_FILE_BYTES } from '@/engine/tasks/attachments';
import { contribution } from '@/lib/collaboration/cases/schemas';
import { rowId, rowParams } from '@/lib/platform/requests/fields';

const MULTIPART_OVERHEAD_BYTES = 64 * 1024;

export const fileUpload = {
  type: 'multipart/form-data',
  maxBytes: MAX_FILE_BYTES + MULTIPART_OVERHEAD_BYTES,
} as const;

export const attachmentParams = rowParams.extend({ attachmentId: rowId });

export const attachment = contribution.extend({
  name: z.string(),
  size: z.int().describe('In bytes.'),
});
export type Attachment = z.infer<typeof attachment>;
