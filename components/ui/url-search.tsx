'use client';

import type { ReactNode } from 'react';
import { useDebouncedCallback } from 'use-debounce';
import { useUrlState } from '../api/use-url-state';
import { SearchInput } from './input';

/** A search box that keeps its text in the address, as `q`. */
export function UrlSearch({ label }: { label: string }): ReactNode {
  const [{ q }, update] = useUrlState();
  const search = useDebouncedCallback((text: string) => update({ q: text.trim() }), 200);
  return (
    <SearchInput
      aria-label={label}
      placeholder={`${label}…`}
      defaultValue={q}
      maxLength={200}
      className="w-full sm:w-64"
      onChange={(event) => search(event.target.value)}
    />
  );
}
