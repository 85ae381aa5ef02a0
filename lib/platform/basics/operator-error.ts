/** Something that whoever runs Baton can put right. It is printed as one line, with no stack. */
export class OperatorError extends Error {
  override name = 'OperatorError';
}

export function isOperatorError(error: unknown): error is OperatorError {
  return error instanceof Error && error.name === 'OperatorError';
}
