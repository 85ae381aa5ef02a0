import { ATTACHMENTS } from '@/lib/collaboration/store/attachments';
import { downloadFromTask } from '@/lib/collaboration/attachments/download-attachment';
import { attachmentParams } from '@/lib/collaboration/attachments/schemas';
import { removeFromCase } from '@/lib/collaboration/cases/remove-from-case';
import { route } from '@/lib/api/route/route';

export const GET = route(
  {
    summary: "Download a file of a task's case",
    permission: 'inbox.work',
    params: attachmentParams,
    produces: 'application/octet-stream',
  },
  ({ actor, params }) => downloadFromTask(actor, params.id, params.attachmentId),
);

export const DELETE = route(
  {
    summary: "Remove one's own file from an open task",
    permission: 'inbox.work',
    params: attachmentParams,
  },
  ({ actor, params }) => removeFromCase(ATTACHMENTS, actor, params.id, params.attachmentId),
);
