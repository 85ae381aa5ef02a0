import { z } from 'zod';
import { CSV_UPLOAD, importPeople } from '@/lib/directory/import/import-people';
import { importCounts } from '@/lib/directory/schemas';
import { flag } from '@/lib/http/fields';
import { route } from '@/lib/http/route';

export const POST = route(
  {
    summary: 'Import people from CSV, all rows or none',
    access: 'admin',
    query: z.object({ dryRun: flag.optional() }),
    upload: CSV_UPLOAD,
    response: importCounts,
  },
  ({ actor, bytes, query }) => importPeople(actor, bytes, query.dryRun),
);
