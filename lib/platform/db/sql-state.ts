interface DatabaseFailure {
  code?: string;
  meta?: { driverAdapterError?: { cause?: { originalCode?: string } } };
  cause?: { originalCode?: string };
}

/** PostgreSQL's error code (23505 for a duplicate key), whether `query` or Prisma threw. */
export function sqlState(error: unknown): string | undefined {
  const failure = error as DatabaseFailure | null | undefined;
  return (failure?.meta?.driverAdapterError ?? failure)?.cause?.originalCode ?? failure?.code;
}

/** Classes 08, 53 and 57P: a lost connection, exhausted resources, a server going down. Then timeouts. */
const STATES =
  /^(08|53|57P|55P03|25P03|E(CONN|PIPE|TIMEDOUT|NOTFOUND|HOSTUNREACH|AI_AGAIN)|P10(01|08|17))/;
/** The pg driver's own errors have no code. */
const MESSAGES =
  /^(Connection terminated|Client has encountered a connection error|timeout exceeded when trying to connect)/;

/** Whether the database failed rather than the request, so that trying again can help. */
export function isUnavailable(error: unknown): boolean {
  return (
    STATES.test(String(sqlState(error))) || (error instanceof Error && MESSAGES.test(error.message))
  );
}
