'use client';

import { keepPreviousData } from '@tanstack/react-query';
import { Command } from 'cmdk';
import { Check, Search } from 'lucide-react';
import { useState, type ComponentProps, type ReactNode } from 'react';
import { useDebounce } from 'use-debounce';
import type { Query } from '../api/client';
import { useApiQuery } from '../api/use-api-query';

export interface Named {
  id: string;
  name: string | null;
}

export interface SearchListProps<Item> {
  /** What is searched: "people". */
  noun: string;
  /** A list route that takes `q`. */
  path: string;
  query?: Query;
  chosenIds: string[];
  /** Choices that come before the results, given the text typed. */
  extraItems?: (text: string, found: Item[]) => Item[];
  /** Leaves results out. */
  exclude?: (item: Item) => boolean;
  renderItem?: (item: Item) => ReactNode;
  onChoose: (item: Item) => void;
}

export function CommandInput(props: ComponentProps<typeof Command.Input>): ReactNode {
  return (
    <div className="flex items-center gap-2 border-b px-3">
      <Search className="text-muted" />
      <Command.Input
        className="h-11 min-w-0 grow outline-none placeholder:text-muted pointer-coarse:text-lg"
        {...props}
      />
    </div>
  );
}

/** A search box over the matches that the server finds. */
export function SearchList<Item extends Named>({
  noun,
  path,
  query,
  chosenIds,
  extraItems,
  exclude,
  renderItem,
  onChoose,
}: SearchListProps<Item>): ReactNode {
  const [text, setText] = useState('');
  const [q] = useDebounce(text.trim(), 150);
  const search = useApiQuery<{ items: Item[] }>(
    path,
    { ...query, q, limit: 20 },
    { placeholderData: keepPreviousData },
  );
  const found = search.data?.items.filter((item) => !exclude?.(item)) ?? [];
  const items = [...(extraItems?.(q, found) ?? []), ...found];
  const outdated = search.isPending || search.isPlaceholderData || q !== text.trim();
  const [highlighted, setHighlighted] = useState('');

  return (
    <Command
      label={`Search ${noun}`}
      shouldFilter={false}
      value={items.some((item) => item.id === highlighted) ? highlighted : (items[0]?.id ?? '')}
      onValueChange={setHighlighted}
      // A quick Enter must not pick a match for text that has since changed.
      onKeyDown={(event) => event.key === 'Enter' && outdated && event.preventDefault()}
    >
      <CommandInput value={text} onValueChange={setText} placeholder={`Search ${noun}…`} />
      <Command.List
        label={noun}
        aria-busy={outdated}
        hidden={items.length === 0}
        className="max-h-60 overflow-y-auto p-1"
      >
        {items.map((item) => (
          <Command.Item
            key={item.id}
            value={item.id}
            className="menu-item"
            onSelect={() => onChoose(item)}
          >
            <div className="flex min-w-0 grow items-center gap-2">
              {renderItem?.(item) ?? item.name ?? item.id}
            </div>
            <Check className={chosenIds.includes(item.id) ? 'text-accent-ink' : 'invisible'} />
          </Command.Item>
        ))}
      </Command.List>
      {items.length === 0 && (
        <p role="status" className="px-3 py-5 text-center text-muted">
          {search.error?.message ?? (outdated ? 'Searching…' : `No ${noun} found.`)}
        </p>
      )}
    </Command>
  );
}
