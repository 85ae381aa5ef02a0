import { AsyncLocalStorage } from 'node:async_hooks';
import pino, { type Logger } from 'pino';
import { singleton } from '@/lib/platform/basics/singleton';

/** Only these fields are logged: a database error's others quote whole rows. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const { name, message, stack, code } = error as NodeJS.ErrnoException;
  return { type: name, code, message, stack };
}

/** The id of the request being served, which goes on every line that it logs. */
export const requestIds = singleton('requestIds', () => new AsyncLocalStorage<string>());

/** JSON lines on standard output. Log ids, never variables or secrets; an error goes under `err`. */
export const logger: Logger = singleton('logger', () =>
  pino(
    {
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      serializers: { err: describeError },
      mixin: () => ({ requestId: requestIds.getStore() }),
    },
    // A slow reader or a full disk loses lines; it must not stall or stop the server.
    // Workers share the output, and a pipe keeps only writes of up to 4 kB in one piece.
    pino
      .destination({ sync: false, maxLength: 16 * 2 ** 20, maxWrite: 4000 })
      .on('error', () => {}),
  ),
);
