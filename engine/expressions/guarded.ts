import { failure, success, type Result } from '../base/result';

/** Evaluators throw, also when they have used up their steps. This makes that a failure. */
export function guarded<T>(work: () => T): Result<T> {
  try {
    return success(work());
  } catch (error) {
    return failure((error as Error).message);
  }
}
