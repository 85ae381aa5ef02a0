import { pageOf, pageQuery } from '@/lib/http/paging';
import { route } from '@/lib/http/route';
import { listNotifications } from '@/lib/notifications/list-notifications';
import { notification } from '@/lib/notifications/schemas';

export const GET = route(
  {
    summary: "List the caller's notifications, newest first",
    access: 'worker',
    query: pageQuery,
    response: pageOf(notification),
  },
  ({ actor, query }) => listNotifications(actor, query),
);
