import { route } from '@/lib/http/route';
import { readRetention, setRetention } from '@/lib/retention/retention-setting';
import { retention, retentionBody, retentionQuery } from '@/lib/retention/schemas';

export const GET = route(
  {
    summary: 'Read how long the data of closed instances is kept',
    access: 'admin',
    query: retentionQuery,
    response: retention,
  },
  ({ query }) => readRetention(query.days),
);

export const PUT = route(
  {
    summary: 'Set how long the data of closed instances is kept',
    access: 'admin',
    body: retentionBody,
    response: retention,
  },
  ({ actor, body }) => setRetention(actor, body.days),
);
