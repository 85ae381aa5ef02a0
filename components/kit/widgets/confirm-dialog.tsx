'use client';

import type { ReactNode } from 'react';
import { FormDialog, type FormDialogProps } from './form-dialog';

type ConfirmDialogProps = Omit<FormDialogProps, 'submitLabel' | 'onSubmit'> & {
  confirmLabel: string;
  onConfirm: () => Promise<unknown>;
};

export function ConfirmDialog({
  confirmLabel,
  onConfirm,
  ...dialog
}: ConfirmDialogProps): ReactNode {
  return (
    <FormDialog size="sm" submitLabel={confirmLabel} onSubmit={() => onConfirm()} {...dialog} />
  );
}
