import { route } from '@/lib/http/route';
import { markRead } from '@/lib/notifications/mark-read';
import { readBody } from '@/lib/notifications/schemas';

export const POST = route(
  { summary: 'Mark notifications as read', access: 'worker', body: readBody },
  ({ actor, body }) => markRead(actor, body.ids),
);
