'use client';

import { useState, type ComponentProps, type ReactNode } from 'react';
import { useDebouncedCallback } from 'use-debounce';
import { useUrlState } from '@/components/client/api/use-url-state';
import { SearchInput } from '@/components/ui/input';

/** Props for a search box that keeps its text in the address, as `q`, and follows it there. */
export function useUrlSearch(): ComponentProps<'input'> {
  const [{ q = '' }, update] = useUrlState();
  // The address is the truth, except while somebody is typing ahead of it.
  const [typed, setTyped] = useState<string | null>(null);
  const [sent, setSent] = useState<string[]>([]);
  const [seen, setSeen] = useState(q);
  if (q !== seen) {
    setSeen(q);
    setSent(sent.slice(sent.indexOf(q) + 1));
    if (!sent.includes(q)) setTyped(null);
  }
  const search = useDebouncedCallback((text: string) => {
    if (text !== (sent.at(-1) ?? q)) setSent([...sent, text]);
    update({ q: text });
  }, 200);
  return {
    value: typed ?? q,
    maxLength: 200,
    onChange({ target }) {
      setTyped(target.value);
      search(target.value.trim());
    },
    onBlur: () => search.flush(),
  };
}

export function UrlSearch({ label }: { label: string }): ReactNode {
  return (
    <SearchInput
      {...useUrlSearch()}
      aria-label={label}
      placeholder={`${label}…`}
      className="w-full sm:w-64"
    />
  );
}
