import { CSV_UPLOAD, previewImport } from '@/lib/directory/import/import-people';
import { importPreview } from '@/lib/directory/schemas';
import { route } from '@/lib/http/route';

export const POST = route(
  {
    summary: 'Show what an import would change',
    access: 'admin',
    upload: CSV_UPLOAD,
    response: importPreview,
  },
  ({ bytes }) => previewImport(bytes),
);
