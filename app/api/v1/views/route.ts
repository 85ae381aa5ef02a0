import { pageOf, pageQuery } from '@/lib/platform/requests/paging';
import { route } from '@/lib/api/route/route';
import { createView, listViews } from '@/lib/tasks/views/views';
import { savedView, viewBody } from '@/lib/tasks/views/schemas';

export const GET = route(
  {
    summary: "List the caller's saved views, and those shared with them",
    permission: 'inbox.work',
    query: pageQuery,
    response: pageOf(savedView),
  },
  ({ actor, query }) => listViews(actor, query),
);

export const POST = route(
  {
    summary: 'Save a view',
    permission: 'inbox.work',
    body: viewBody,
    response: savedView,
    status: 201,
  },
  ({ actor, body }) => createView(actor, body),
);
