import { deleteDistributor, replaceDistributor } from '@/lib/distribution/save-distributor';
import { distributor, distributorBody } from '@/lib/distribution/schemas';
import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';

export const PUT = route(
  {
    summary: 'Change a distributor',
    access: 'admin',
    params: rowParams,
    body: distributorBody,
    response: distributor,
  },
  ({ actor, params, body }) => replaceDistributor(actor, params.id, body),
);

export const DELETE = route(
  { summary: 'Delete a distributor and its deliveries', access: 'admin', params: rowParams },
  ({ actor, params }) => deleteDistributor(actor, params.id),
);
