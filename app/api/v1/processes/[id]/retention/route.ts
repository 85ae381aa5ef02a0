import { route } from '@/lib/api/route/route';
import {
  readProcessRetention,
  setProcessRetention,
} from '@/lib/installation/retention/process-retention';
import {
  processRetentionDetail,
  retentionBody,
  retentionQuery,
} from '@/lib/installation/retention/schemas';
import { processParams } from '@/lib/processes/deployments/schemas';

const common = {
  permission: 'settings.change',
  params: processParams,
  response: processRetentionDetail,
} as const;

export const GET = route(
  { ...common, summary: "Read how long a process's data is kept", query: retentionQuery },
  ({ params, query }) => readProcessRetention(params.id, query.days),
);

export const PUT = route(
  { ...common, summary: 'Give a process a retention period of its own', body: retentionBody },
  ({ actor, params, body }) => setProcessRetention(actor, params.id, body.days),
);

export const DELETE = route(
  { ...common, summary: "Let a process follow the installation's retention period" },
  ({ actor, params }) => setProcessRetention(actor, params.id),
);
