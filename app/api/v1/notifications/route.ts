import { pageOf, pageQuery } from '@/lib/platform/requests/paging';
import { route } from '@/lib/api/route/route';
import { listNotifications } from '@/lib/collaboration/notifications/list-notifications';
import { notification } from '@/lib/collaboration/notifications/schemas';

export const GET = route(
  {
    summary: "List the caller's notifications, newest first",
    permission: 'inbox.work',
    query: pageQuery,
    response: pageOf(notification),
  },
  ({ actor, query }) => listNotifications(actor, query),
);
