import { attachToTask } from '@/lib/attachments/add-attachment';
import { ATTACHMENTS } from '@/lib/attachments/attachment-table';
import { attachment, fileUpload, type Attachment } from '@/lib/attachments/schemas';
import { listInCase } from '@/lib/cases/list-in-case';
import { rowParams } from '@/lib/http/fields';
import { pageOf, pageQuery } from '@/lib/http/paging';
import { route } from '@/lib/http/route';

export const GET = route(
  {
    summary: "List the files of a task's case, newest first",
    access: 'worker',
    params: rowParams,
    query: pageQuery,
    response: pageOf(attachment),
  },
  ({ actor, params, query }) => listInCase<Attachment>(ATTACHMENTS, actor, params.id, query),
);

export const POST = route(
  {
    summary: 'Attach a file to a task',
    access: 'worker',
    params: rowParams,
    upload: fileUpload,
    response: attachment,
    status: 201,
  },
  ({ actor, params, files }) => attachToTask(actor, params.id, files),
);
