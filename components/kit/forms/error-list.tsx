import type { ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';
import type { FieldError } from '@/engine/base/result';

/** The errors that have no field on screen to stand beside. */
export function ErrorList({ errors }: { errors: FieldError[] }): ReactNode {
  if (errors.length === 0) return null;
  return (
    <Notice tone="danger">
      <ul>
        {errors.map(({ path, message }) => (
          <li key={path + message}>
            {path && <span className="font-medium">{path}: </span>}
            {message}
          </li>
        ))}
      </ul>
    </Notice>
  );
}
