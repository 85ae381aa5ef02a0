import { readDeployment } from '@/lib/processes/deployments/read-deployments';
import { deploymentDetail } from '@/lib/processes/deployments/schemas';
import { rowParams } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';

export const GET = route(
  {
    summary: 'Read a deployment, with its files and warnings',
    permission: 'models.deploy',
    params: rowParams,
    response: deploymentDetail,
  },
  ({ params }) => readDeployment(params.id),
);
