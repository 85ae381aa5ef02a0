export interface ProblemBody {
  code: string;
  detail: string;
  errors?: { path: string; message: string }[];
}

/** A refusal from the API. Its message is written to be shown. */
export class ApiError extends Error {
  readonly code: string;
  readonly errors: NonNullable<ProblemBody['errors']>;

  /** `status` is 0 when no answer came. */
  constructor(
    readonly status: number,
    problem: ProblemBody,
  ) {
    // The detail of bad fields names them by their paths, for programs.
    const messages = problem.code === 'invalid_request' && problem.errors?.map((e) => e.message);
    super([...new Set(messages || [])].slice(0, 3).join(' ') || problem.detail);
    this.code = problem.code;
    this.errors = problem.errors ?? [];
  }
}

export function hasCode(error: unknown, ...codes: string[]): error is ApiError {
  return error instanceof ApiError && codes.includes(error.code);
}

/** Whether the server said no, as opposed to failing or being out of reach. */
export function isRefusal(error: unknown): error is ApiError {
  return error instanceof ApiError && error.status >= 400 && error.status < 500;
}

/** What is wrong with a field, or with any part of it. */
export function fieldError(error: unknown, path: string): string | undefined {
  if (!(error instanceof ApiError)) return undefined;
  return error.errors.find((entry) => `${entry.path}.`.startsWith(`${path}.`))?.message;
}
