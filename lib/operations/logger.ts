import { pino, type Logger } from 'pino';
import { singleton } from '@/lib/singleton';
import { describeError } from './describe-error';

/** JSON lines on standard output. Log ids, never variables or secrets; an error goes under `err`. */
export const logger: Logger = singleton('logger', () =>
  pino({
    base: undefined,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    serializers: { err: describeError },
  }),
);
