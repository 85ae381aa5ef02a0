import { queryOnce } from '@/lib/platform/db/query';

export interface Table {
  name: string;
  columns: { name: string; type: string }[];
}

/** Asks the catalogue, so that a new table is backed up without anybody remembering to add it. */
export function readTables(): Promise<Table[]> {
  return queryOnce(`
    SELECT relname AS name,
      json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) ORDER BY attnum) AS columns
    FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
    WHERE relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
      AND relkind = 'r' AND relname <> '_prisma_migrations'
      AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    GROUP BY relname ORDER BY relname`);
}
