import { openStream } from '@/lib/events/open-stream';
import { eventsQuery } from '@/lib/events/schemas';
import { route } from '@/lib/http/route';

export const GET = route(
  {
    summary: "Stream {taskId, version} for tasks that enter, change in or leave the caller's views",
    access: 'worker',
    query: eventsQuery,
    produces: 'text/event-stream',
  },
  ({ actor, request, query }) => openStream(actor, request, query.extras),
);
