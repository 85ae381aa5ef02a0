import { downloadFromStartForm } from '@/lib/attachments/download-attachment';
import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';

export const GET = route(
  {
    summary: "Download one's own file from a start form that has not been submitted",
    access: 'worker',
    params: rowParams,
    produces: 'application/octet-stream',
  },
  ({ actor, params }) => downloadFromStartForm(actor, params.id),
);
