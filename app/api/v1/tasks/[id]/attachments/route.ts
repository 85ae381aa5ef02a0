import { attachToTask } from '@/lib/collaboration/attachments/add-attachment';
import { ATTACHMENTS } from '@/lib/collaboration/store/attachments';
import { attachment, fileUpload, type Attachment } from '@/lib/collaboration/attachments/schemas';
import { listInCase } from '@/lib/collaboration/cases/list-in-case';
import { rowParams } from '@/lib/platform/requests/fields';
import { pageOf, pageQuery } from '@/lib/platform/requests/paging';
import { route } from '@/lib/api/route/route';

export const GET = route(
  {
    summary: "List the files of a task's case, newest first",
    permission: 'inbox.work',
    params: rowParams,
    query: pageQuery,
    response: pageOf(attachment),
  },
  ({ actor, params, query }) => listInCase<Attachment>(ATTACHMENTS, actor, params.id, query),
);

export const POST = route(
  {
    summary: 'Attach a file to a task',
    permission: 'inbox.work',
    params: rowParams,
    upload: fileUpload,
    response: attachment,
    status: 201,
  },
  ({ actor, params, files }) => attachToTask(actor, params.id, files),
);
