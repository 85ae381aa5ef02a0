import { route } from '@/lib/api/route/route';
import { processParams } from '@/lib/processes/deployments/schemas';
import { planMigration } from '@/lib/processes/instances/changes/plan-migration';
import { migrationPlan, migrationPlanQuery } from '@/lib/processes/instances/changes/schemas';

export const GET = route(
  {
    summary: 'Propose a mapping between two versions, with how many instances wait at each step',
    permission: 'instances.repair',
    params: processParams,
    query: migrationPlanQuery,
    response: migrationPlan,
  },
  ({ actor, params, query }) => planMigration(actor, params.id, query),
);
