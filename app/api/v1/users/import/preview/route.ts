import { CSV_UPLOAD, previewImport } from '@/lib/people/import/import-people';
import { importPreview } from '@/lib/people/directory/schemas';
import { route } from '@/lib/api/route/route';

export const POST = route(
  {
    summary: 'Show what an import would change',
    permission: 'directory.administer',
    upload: CSV_UPLOAD,
    response: importPreview,
  },
  ({ bytes }) => previewImport(bytes),
);
