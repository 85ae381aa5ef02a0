'use client';

import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { FormErrors } from './form-error';

interface FormCardProps {
  submitLabel: string;
  status: { isPending: boolean; error: Error | null };
  onSubmit: (values: FormData, form: HTMLFormElement) => void;
  children: ReactNode;
}

/** A form on a settings page, in two columns where there is room. */
export function FormCard({ submitLabel, status, onSubmit, children }: FormCardProps): ReactNode {
  return (
    <form
      className="rounded-lg border"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(new FormData(event.currentTarget), event.currentTarget);
      }}
    >
      <div className="space-y-4 p-4">
        <FormErrors error={status.error}>
          <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">{children}</div>
        </FormErrors>
      </div>
      <div className="flex justify-end rounded-b-lg border-t bg-subtle px-4 py-2.5">
        <Button type="submit" variant="primary" busy={status.isPending}>
          {submitLabel}
        </Button>
      </div>
    </form>
  );
}
