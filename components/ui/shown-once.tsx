import { Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { Button } from './button';
import { Input } from './input';
import { Notice } from './notice';

async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast.success('Copied');
  } catch {
    toast.error('The browser would not copy it. Select it and copy it yourself.');
  }
}

const reveal = (input: HTMLElement | null): void => input?.scrollIntoView({ block: 'center' });

/** A new secret, such as a `token`, which the server will not give out again. Null if lost. */
export function ShownOnce({ noun, secret }: { noun: string; secret: string | null }): ReactNode {
  if (secret === null) {
    return (
      <Notice tone="warning">
        The {noun} was made, but the connection failed before it arrived. Revoke it and make
        another.
      </Notice>
    );
  }
  return (
    <Notice tone="success">
      <p>Copy the {noun} now: it is not shown again.</p>
      <div className="mt-2 flex gap-2 text-ink">
        <Input
          ref={reveal}
          readOnly
          aria-label={`New ${noun}`}
          value={secret}
          className="font-mono text-xs"
          onFocus={(event) => event.target.select()}
        />
        <Button icon={Copy} onClick={() => copy(secret)}>
          Copy
        </Button>
      </div>
    </Notice>
  );
}
