import { attachToStartForm } from '@/lib/collaboration/attachments/add-attachment';
import { attachment, fileUpload } from '@/lib/collaboration/attachments/schemas';
import { route } from '@/lib/api/route/route';

export const POST = route(
  {
    summary: 'Upload a file for a start form, to be named as {id, name} within a day',
    permission: 'inbox.work',
    upload: fileUpload,
    response: attachment,
    status: 201,
  },
  ({ actor, files }) => attachToStartForm(actor, files),
);
