import { inBytes, MODEL_LIMITS } from '@/engine/model/limits';
import { deploy, previewDeployment } from '@/lib/deployments/deploy';
import { listDeployments } from '@/lib/deployments/read-deployments';
import { deploymentPage, deploymentResult, deployQuery } from '@/lib/deployments/schemas';
import { pageQuery } from '@/lib/http/paging';
import { route } from '@/lib/http/route';

export const POST = route(
  {
    summary: 'Deploy models, forms and decisions, all or nothing',
    access: 'admin',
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
    access: 'admin',
    query: pageQuery,
    response: deploymentPage,
  },
  ({ query }) => listDeployments(query),
);
