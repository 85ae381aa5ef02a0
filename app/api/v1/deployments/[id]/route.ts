import { readDeployment } from '@/lib/deployments/read-deployments';
import { deploymentDetail } from '@/lib/deployments/schemas';
import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';

export const GET = route(
  {
    summary: 'Read a deployment, with its files and warnings',
    access: 'admin',
    params: rowParams,
    response: deploymentDetail,
  },
  ({ params }) => readDeployment(params.id),
);
