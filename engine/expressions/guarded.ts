import type { Environment } from '../base/environment';
import { failure, success, type Result } from '../base/result';

/** Runs work that a model's author controls within the time limit, and turns a throw into a failure. */
export function guarded<T>(environment: Environment, work: () => T): Result<T> {
  try {
    return success(environment.timeboxed(work));
  } catch (error) {
    // Not `instanceof`: a timeout's error comes from another realm.
    return failure((error as Error).message);
  }
}
