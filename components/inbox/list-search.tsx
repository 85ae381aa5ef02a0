import { useRef, useState, type ReactNode } from 'react';
import { useDebouncedCallback } from 'use-debounce';
import { useUrlState } from '../api/use-url-state';
import { runCommand, useCommands } from '../shell/commands/registry';
import { SearchInput } from '../ui/input';

export function ListSearch(): ReactNode {
  const [{ q = '' }, setParams] = useUrlState();
  const input = useRef<HTMLInputElement>(null);
  // The URL is the truth, except while somebody is typing ahead of it.
  const [typed, setTyped] = useState<string | null>(null);
  const search = useDebouncedCallback((text: string) => setParams({ q: text }), 200);
  useCommands({ search: () => input.current?.select() });

  return (
    <SearchInput
      ref={input}
      aria-label="Search tasks"
      placeholder="Search"
      maxLength={200}
      className="grow"
      value={typed ?? q}
      onChange={({ target }) => {
        setTyped(target.value);
        search(target.value);
      }}
      onBlur={() => {
        search.flush();
        setTyped(null);
      }}
      onKeyDown={({ key, currentTarget }) => {
        if (key === 'Enter' || key === 'ArrowDown') currentTarget.blur();
        if (key === 'ArrowDown') runCommand('down');
      }}
    />
  );
}
