import { sendTest } from '@/lib/distribution/send-test';
import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';

export const POST = route(
  { summary: 'Queue a test message', access: 'admin', params: rowParams },
  ({ actor, params }) => sendTest(actor, params.id),
);
