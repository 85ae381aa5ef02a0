import { route } from '@/lib/api/route/route';
import { countUnread } from '@/lib/collaboration/notifications/list-notifications';
import { unreadCount } from '@/lib/collaboration/notifications/schemas';

export const GET = route(
  {
    summary: "Count the caller's unread notifications",
    permission: 'inbox.work',
    response: unreadCount,
  },
  ({ actor }) => countUnread(actor),
);
