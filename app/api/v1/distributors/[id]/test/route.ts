import { sendTest } from '@/lib/collaboration/distribution/send-test';
import { rowParams } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';

export const POST = route(
  { summary: 'Queue a test message', permission: 'settings.change', params: rowParams },
  ({ actor, params }) => sendTest(actor, params.id),
);
