import { downloadFromCase } from '@/lib/collaboration/attachments/download-attachment';
import { attachmentParams } from '@/lib/collaboration/attachments/schemas';
import { route } from '@/lib/api/route/route';

export const GET = route(
  {
    summary: 'Download a file that one sent when starting a case',
    permission: 'inbox.work',
    params: attachmentParams,
    produces: 'application/octet-stream',
  },
  ({ actor, params }) => downloadFromCase(actor, params.id, params.attachmentId),
);
