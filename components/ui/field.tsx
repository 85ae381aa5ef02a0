'use client';

import {
  cloneElement,
  createContext,
  use,
  useId,
  useLayoutEffect,
  type ReactElement,
  type ReactNode,
} from 'react';
import { cn } from './cn';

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

/** A form's last failure. `setShown` tells the form which messages it need not repeat. */
export const FormFailure = createContext<{
  messageAt: (path: string) => string | undefined;
  setShown: (change: (messages: string[]) => string[]) => void;
} | null>(null);

/** The message that a field shows: its own, or else what the form's failure says about `path`. */
function useFieldError(path: string | undefined, own?: string | null): string | undefined {
  const { messageAt, setShown } = use(FormFailure) ?? {};
  const message = own ?? (path && messageAt?.(path));
  useLayoutEffect(() => {
    if (!message) return;
    setShown?.((all) => [...all, message]);
    return () => setShown?.((all) => all.toSpliced(all.indexOf(message), 1));
  }, [setShown, message]);
  return message;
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
