'use client';

import { X } from 'lucide-react';
import * as Radix from 'radix-ui/dialog';
import { useState, type ReactNode } from 'react';
import { IconButton } from './button';
import { cn } from './cn';

const WIDTHS = { sm: 'max-w-sm', md: 'max-w-lg', lg: 'max-w-2xl', xl: 'max-w-5xl' };

export interface DialogProps {
  title: string;
  description?: ReactNode;
  size?: keyof typeof WIDTHS;
  onClose: () => void;
  children?: ReactNode;
}

/** The scrim, focus trap and Escape key of anything modal. It is open while it is mounted. */
export function Modal({
  onClose,
  ...content
}: Radix.DialogContentProps & { onClose: () => void }): ReactNode {
  const [opener] = useState(() => globalThis.document?.activeElement as HTMLElement | null);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-50 overflow-y-auto bg-black/35 p-3 sm:py-[10vh] dark:bg-black/60">
          <Radix.Content onCloseAutoFocus={() => opener?.focus()} {...content} />
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

export const ModalTitle = Radix.Title;

/** Open while it is mounted, so its fields start afresh each time. */
export function Dialog({
  title,
  description,
  size = 'md',
  onClose,
  children,
}: DialogProps): ReactNode {
  return (
    <Modal
      onClose={onClose}
      // A stray click must not throw away what was typed.
      onInteractOutside={(event) => event.preventDefault()}
      className={cn(
        'relative overlay-panel mx-auto flex flex-col gap-4 rounded-xl p-5',
        WIDTHS[size],
      )}
      {...(description ? {} : { 'aria-describedby': undefined })}
    >
      <div className="space-y-1 pr-8 wrap-anywhere">
        <Radix.Title className="text-lg font-semibold tracking-tight">{title}</Radix.Title>
        {description && <Radix.Description className="text-muted">{description}</Radix.Description>}
      </div>
      {children}
      <IconButton
        icon={X}
        label="Close"
        size="sm"
        className="absolute top-4 right-4"
        onClick={onClose}
      />
    </Modal>
  );
}

export function DialogFooter({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex flex-wrap items-center justify-end gap-2 pt-1">{children}</div>;
}
