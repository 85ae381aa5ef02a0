import Papa from 'papaparse';

// Papa's own pattern lets through a formula that runs over several lines.
const FORMULA_START = /^[=+\-@\t\r]/;

// Without it, Excel reads UTF-8 as the local code page.
const BYTE_ORDER_MARK = '\uFEFF';

// Where lists are written with semicolons or tabs, a spreadsheet splits cells at those.
const hasSeparator = (cell: unknown): boolean => /[;\t]/.test(String(cell));

const lines = (rows: unknown[][]): string =>
  `${Papa.unparse(rows, { escapeFormulae: FORMULA_START, quotes: hasSeparator })}\r\n`;

/** Streams rows as a download in which text stays text in a spreadsheet. */
export function csvResponse<Row>(
  fileName: string,
  columns: readonly (keyof Row & string)[],
  batches: AsyncIterable<Row[]> | Iterable<Row[]>,
): Response {
  async function* chunks(): AsyncGenerator<Buffer> {
    yield Buffer.from(BYTE_ORDER_MARK + lines([[...columns]]));
    for await (const rows of batches) {
      if (rows.length) yield Buffer.from(lines(rows.map((row) => columns.map((key) => row[key]))));
    }
  }
  return new Response(chunks() as unknown as BodyInit, {
    headers: {
      'content-type': 'text/csv; charset=utf-8',
      'content-disposition': `attachment; filename="${fileName}"`,
      'cache-control': 'no-store',
    },
  });
}
