import type { ReactNode } from 'react';
import { ApiError } from '../api/api-error';
import { Notice } from './notice';

/** A failure that no field of the form shows. */
export function FormError({ error }: { error: Error | null }): ReactNode {
  if (!error || (error instanceof ApiError && error.errors.length > 0)) return null;
  return <Notice tone="danger">{error.message}</Notice>;
}
