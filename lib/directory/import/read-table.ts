import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { maxBy } from 'es-toolkit';
import Papa from 'papaparse';
import { Problem } from '@/lib/http/problem';

export type Column = 'id' | 'name' | 'email' | 'access' | 'groups';

/** Headings as people write them, in lower case without spaces and punctuation. */
const HEADINGS = new Map<string, Column>([
  ['id', 'id'],
  ['userid', 'id'],
  ['name', 'name'],
  ['fullname', 'name'],
  ['displayname', 'name'],
  ['email', 'email'],
  ['emailaddress', 'email'],
  ['access', 'access'],
  ['accesslevel', 'access'],
  ['groups', 'groups'],
  ['group', 'groups'],
]);

const DELIMITERS = [',', ';', '\t', '|'];
const MAX_ROWS_ABOVE_HEADER = 100;

export interface Row {
  /** As a spreadsheet numbers it. */
  number: number;
  cells: string[];
}

export interface Table {
  header: Row;
  /** The column under each of the header's cells, where Baton knows it. */
  columns: (Column | undefined)[];
  rows: Row[];
}

export function rowProblem(faults: { row: number; message: string }[]): Problem {
  const errors = faults
    .slice(0, 100)
    .map(({ row, message }) => ({ path: `rows.${row}`, message: `Row ${row}: ${message}` }));
  const more = faults.length > 1 ? ` There are ${faults.length} faults in all.` : '';
  return new Problem(
    'invalid_request',
    `${errors[0]?.message}${more} Nothing was imported.`,
    errors,
  );
}

const columnOf = (heading: string): Column | undefined =>
  HEADINGS.get(heading.toLowerCase().replace(/[^\p{L}\d]/gu, ''));

/** The row, and the delimiter, that give `id` and the most other columns. */
function findHeader(text: string): { delimiter: string; index: number } {
  const candidates = DELIMITERS.flatMap((delimiter) =>
    Papa.parse<string[]>(text, { delimiter, preview: MAX_ROWS_ABOVE_HEADER })
      .data.map((cells, index) => ({
        delimiter,
        index,
        columns: cells.flatMap((cell) => columnOf(cell) ?? []),
      }))
      .filter(({ columns }) => columns.includes('id')),
  );
  const header = maxBy(candidates, ({ columns }) => columns.length);
  if (header) return header;
  throw new Problem(
    'invalid_request',
    'No row has a column headed "id". Save the sheet as CSV UTF-8, with a header such as: id, name, email, access, groups.',
  );
}

function parseRows(text: string, delimiter: string): Row[] {
  const { data, errors } = Papa.parse<string[]>(text, { delimiter });
  const [error] = errors;
  if (error) {
    const message = 'A quotation mark is not closed, or is followed by more text.';
    throw rowProblem([{ row: (error.row ?? 0) + 1, message }]);
  }
  return data.map((cells, index) => ({
    number: index + 1,
    cells: cells.map((cell) => cell.trim()),
  }));
}

/** Finds the table in a CSV file, passing over blank rows and whatever is above the header. */
export function readTable(bytes: Uint8Array): Table {
  const text = legacyHookDecode(bytes).replace(/\r\n?/g, '\n');
  const { delimiter, index } = findHeader(text);
  const [header, ...rows] = parseRows(text, delimiter).slice(index) as [Row, ...Row[]];
  const columns = header.cells.map(columnOf);
  const twice = columns.find((column, position) => column && columns.indexOf(column) < position);
  if (twice)
    throw rowProblem([{ row: header.number, message: `There are two "${twice}" columns.` }]);

  const isHeaderAgain = (cells: string[]): boolean =>
    columns.every((column, at) => !column || columnOf(cells[at] ?? '') === column);
  return {
    header,
    columns,
    rows: rows.filter(({ cells }) => cells.some(Boolean) && !isHeaderAgain(cells)),
  };
}
