import { inBytes, MODEL_LIMITS } from '@/engine/model/limits';
import { deploy, previewDeployment } from '@/lib/processes/deployments/deploy';
import { listDeployments } from '@/lib/processes/deployments/read-deployments';
import { deploymentPage, deploymentResult, deployQuery } from '@/lib/processes/deployments/schemas';
import { pageQuery } from '@/lib/platform/requests/paging';
import { route } from '@/lib/api/route/route';

export const POST = route(
  {
    summary: 'Deploy models, forms and decisions, all or nothing',
    permission: 'models.deploy',
    query: deployQuery,
    upload: { type: 'multipart/form-data', maxBytes: inBytes(MODEL_LIMITS.deploymentMegabytes) },
    response: deploymentResult,
    status: 201,
  },
  ({ actor, query, files }) => (query.dryRun ? previewDeployment(files) : deploy(actor, files)),
);

export const GET = route(
  {
    summary: 'List deployments, newest first',
    permission: 'models.deploy',
    query: pageQuery,
    response: deploymentPage,
  },
  ({ query }) => listDeployments(query),
);
