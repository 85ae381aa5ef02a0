import { downloadFile } from '@/lib/deployments/download-file';
import { fileParams } from '@/lib/deployments/schemas';
import { route } from '@/lib/http/route';

export const GET = route(
  {
    summary: 'Download a deployed file',
    access: 'admin',
    params: fileParams,
    produces: 'application/octet-stream',
  },
  ({ params }) => downloadFile(params.id, params.name),
);
