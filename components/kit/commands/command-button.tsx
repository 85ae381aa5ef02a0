import type { ComponentProps, ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Kbd } from '@/components/ui/kbd';
import { keyLabel, type CommandId } from './catalogue';
import { runCommand } from './registry';

/** A button that does what a command's key does, and shows that key. */
export function CommandButton({
  command,
  children,
  ...button
}: ComponentProps<typeof Button> & { command: CommandId }): ReactNode {
  const key = keyLabel(command);
  return (
    <Button onClick={() => runCommand(command)} {...button}>
      {children}
      {key && <Kbd decorative>{key}</Kbd>}
    </Button>
  );
}
