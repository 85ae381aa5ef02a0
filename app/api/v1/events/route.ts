import { openStream } from '@/lib/tasks/events/open-stream';
import { eventsQuery } from '@/lib/tasks/events/schemas';
import { route } from '@/lib/api/route/route';

export const GET = route(
  {
    summary: "Stream {taskId, version} for tasks that enter, change in or leave the caller's views",
    permission: 'inbox.read',
    query: eventsQuery,
    produces: 'text/event-stream',
  },
  ({ actor, request, query }) => openStream(actor, request, query.extras),
);
