import { downloadFromStartForm } from '@/lib/collaboration/attachments/download-attachment';
import { rowParams } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';

export const GET = route(
  {
    summary: "Download one's own file from a start form that has not been submitted",
    permission: 'inbox.work',
    params: rowParams,
    produces: 'application/octet-stream',
  },
  ({ actor, params }) => downloadFromStartForm(actor, params.id),
);
