import { route } from '@/lib/api/route/route';
import { readRetention, setRetention } from '@/lib/installation/retention/retention-setting';
import { retention, retentionBody, retentionQuery } from '@/lib/installation/retention/schemas';

export const GET = route(
  {
    summary: 'Read how long the data of closed instances is kept',
    permission: 'settings.change',
    query: retentionQuery,
    response: retention,
  },
  ({ query }) => readRetention(query.days),
);

export const PUT = route(
  {
    summary: 'Set how long the data of closed instances is kept',
    permission: 'settings.change',
    body: retentionBody,
    response: retention,
  },
  ({ actor, body }) => setRetention(actor, body.days),
);
