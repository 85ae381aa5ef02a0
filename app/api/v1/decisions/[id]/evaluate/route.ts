import {
  decisionBody,
  decisionParams,
  decisionValue,
  tryDecision,
} from '@/lib/processes/deployments/try-decision';
import { route } from '@/lib/api/route/route';

export const POST = route(
  {
    summary: 'Evaluate the latest deployed version of a decision or a decision service',
    permission: 'models.deploy',
    params: decisionParams,
    body: decisionBody,
    response: decisionValue,
  },
  async ({ params, body }) => ({
    value: (await tryDecision(params.id, body.variables ?? {})).value,
  }),
);
