import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { noop } from 'es-toolkit';
import { z } from 'zod';
import { OperatorError } from '@/lib/platform/basics/operator-error';
import { anyHeader, end, FORMAT, header, row, tableStart, type Header } from './format';

const entry = z.union([row, tableStart, end]);
export type Entry = z.infer<typeof entry>;

/** The header of a backup, and what follows it. */
export async function readBackup(
  file: string,
): Promise<{ header: Header; entries: AsyncIterable<Entry> }> {
  const lines = readLines(file);
  const { value: first } = await lines.next();
  if ((anyHeader.safeParse(first).data?.batonBackup ?? FORMAT) > FORMAT) {
    throw new OperatorError(
      `${file} was written by a newer version of Baton. Nothing was changed: upgrade Baton to open it.`,
    );
  }
  async function* entries(): AsyncGenerator<Entry> {
    for await (const line of lines) yield parse(entry, line);
  }
  function parse<Value>(schema: z.ZodType<Value>, line: unknown): Value {
    const parsed = schema.safeParse(line);
    if (!parsed.success) throw damaged(file, 'unexpected content');
    return parsed.data;
  }
  return { header: parse(header, first), entries: entries() };
}

export function damaged(file: string, cause: string): OperatorError {
  return new OperatorError(
    `${file} is not a whole Baton backup (${cause}). Nothing was changed: use the file as \`baton backup\` wrote it, still compressed.`,
  );
}

async function* readLines(file: string): AsyncGenerator<unknown> {
  try {
    const chunks = pipeline(createReadStream(file), createGunzip(), noop).setEncoding('utf8');
    // A line can have megabytes, and the usual splitters search all of it again with each chunk.
    let unfinished = '';
    for await (const chunk of chunks as AsyncIterable<string>) {
      const [first, ...others] = chunk.split('\n');
      unfinished += first;
      for (const next of others) {
        yield JSON.parse(unfinished);
        unfinished = next;
      }
    }
    if (unfinished) yield JSON.parse(unfinished);
  } catch (error) {
    const { syscall, code, message } = error as NodeJS.ErrnoException;
    if (syscall) throw new OperatorError(`Cannot read ${file} (${code}). Check the name.`);
    throw damaged(file, error instanceof SyntaxError ? 'unexpected content' : message);
  }
}
