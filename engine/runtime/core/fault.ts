/** Ends a phase with an incident. Managers read `message`, so only `detail` may quote data (D1). */
export class Fault extends Error {
  constructor(
    message: string,
    readonly detail: string | null = null,
  ) {
    super(message);
  }
}

/** Runs work, and hands a fault to `recover`. */
export function unlessFault<T>(work: () => T, recover: (fault: Fault) => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof Fault) return recover(error);
    throw error;
  }
}
