import { route } from '@/lib/api/route/route';
import { markRead } from '@/lib/collaboration/notifications/list-notifications';
import { readBody } from '@/lib/collaboration/notifications/schemas';

export const POST = route(
  { summary: 'Mark notifications as read', permission: 'inbox.work', body: readBody },
  ({ actor, body }) => markRead(actor, body.ids),
);
