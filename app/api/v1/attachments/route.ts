import { attachToStartForm } from '@/lib/attachments/add-attachment';
import { attachment, fileUpload } from '@/lib/attachments/schemas';
import { route } from '@/lib/http/route';

export const POST = route(
  {
    summary: 'Upload a file for a start form, to be named as {id, name} within a day',
    access: 'worker',
    upload: fileUpload,
    response: attachment,
    status: 201,
  },
  ({ actor, files }) => attachToStartForm(actor, files),
);
