import { route } from '@/lib/http/route';
import { countUnread } from '@/lib/notifications/list-notifications';
import { unreadCount } from '@/lib/notifications/schemas';

export const GET = route(
  { summary: "Count the caller's unread notifications", access: 'worker', response: unreadCount },
  ({ actor }) => countUnread(actor),
);
