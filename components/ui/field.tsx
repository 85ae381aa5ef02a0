'use client';

import { cloneElement, useId, type ReactElement, type ReactNode } from 'react';
import { cn } from './cn';
import { useFieldError } from '@/components/kit/widgets/form-error';

export interface ControlProps {
  id?: string;
  'aria-describedby'?: string;
  'aria-invalid'?: boolean;
}

interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  error?: string | null;
  /** The field of the request whose refusal shows here, if that is not the control's `name`. */
  path?: string;
  className?: string;
  /** One control, which is tied to the label and to the hint or error. */
  children: ReactElement<ControlProps & { name?: string }>;
}

export function Field({
  label,
  hint,
  error: given,
  path,
  className,
  children,
}: FieldProps): ReactNode {
  const error = useFieldError(path ?? children.props.name, given);
  const id = useId();
  const note = error ?? hint;
  return (
    <div className={cn('flex min-w-0 flex-col gap-1.5', className)}>
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      {cloneElement(children, {
        id,
        'aria-describedby': note ? `${id}-note` : undefined,
        'aria-invalid': error ? true : undefined,
      })}
      {note && (
        <p
          id={`${id}-note`}
          role={error ? 'alert' : undefined}
          className={cn('text-xs', error ? 'text-danger' : 'text-muted')}
        >
          {note}
        </p>
      )}
    </div>
  );
}
