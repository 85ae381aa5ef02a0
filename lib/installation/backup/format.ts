import { z } from 'zod';

// A backup is gzipped JSON, a value a line: the header, each table followed by its rows, the end.
// A row is a list of PostgreSQL's own text for each value, which every version reads back exactly.

export const FORMAT = 1;

export const anyHeader = z.object({ batonBackup: z.int() });

export const header = anyHeader.extend({
  createdAt: z.string(),
  migrations: z.array(z.object({ name: z.string(), checksum: z.string() })),
  rows: z.int(),
});
export type Header = z.infer<typeof header>;

export const row = z.array(z.string().nullable());
export type Row = z.infer<typeof row>;

export const tableStart = z.object({ table: z.string(), columns: z.array(z.string()) });
export type TableStart = z.infer<typeof tableStart>;

export const end = z.object({
  sequences: z.array(z.object({ name: z.string(), value: z.string() })),
});
export type End = z.infer<typeof end>;

export type Progress = (done: number, total: number) => void;
