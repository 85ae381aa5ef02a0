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
